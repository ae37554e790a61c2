"""The first screen, which lists from stored summaries."""
