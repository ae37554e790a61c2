"""`evaluate` and its stages, and the figures that follow from its result."""
