"""Widgets that show a character, or offer choices, on any screen."""
