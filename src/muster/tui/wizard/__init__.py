"""The wizard: a screen, and a module for each step's rows."""
