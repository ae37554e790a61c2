"""Replaying the career log, and what a character can afford."""
