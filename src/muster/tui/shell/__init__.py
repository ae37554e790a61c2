"""What every screen is built on: the base screen, dialogs, fields and the look."""
