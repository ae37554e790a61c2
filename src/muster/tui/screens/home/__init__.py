"""The first screen. It lists from stored summaries, and imports the rules only after it is painted."""
