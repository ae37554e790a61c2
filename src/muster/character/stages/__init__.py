"""The stages of `evaluate`. Each adds its figures and its problems to the character."""
