"""The wizard: one screen, and a widget for each step. Whatever a change leads to is the `Editor`'s to decide."""
