"""A character is choices and recorded dice. `evaluate`, `options` and `complete` work out the rest."""
