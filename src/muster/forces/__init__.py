"""NPCs, forces from a lance to a regiment, and scenarios."""
