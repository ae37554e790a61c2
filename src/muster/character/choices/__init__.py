"""What may be chosen at each step."""
