"""A character being made: what is proposed, what the player has seen, and undo."""
