"""PDF layouts, and the blocks that they share."""
