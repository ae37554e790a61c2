"""Pilots as other programs list them, in MegaMek's unit lists and in tables, made into whole NPCs."""
