"""Whether a build can be finished, at what least cost, and `complete`, which finishes it."""
