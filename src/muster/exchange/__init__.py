"""Characters and forces in files: ours, and other programs'."""
