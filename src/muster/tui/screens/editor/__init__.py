"""The editor: a character as they are now, with every figure ready to change."""
