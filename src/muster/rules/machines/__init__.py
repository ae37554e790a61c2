"""Every kind of machine, and the one catalogue that knows them by name."""
