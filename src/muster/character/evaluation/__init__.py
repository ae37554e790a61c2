"""`evaluate` and its stages. Each adds its figures and its problems to the character."""
