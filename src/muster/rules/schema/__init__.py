"""The models of `data/`, which house rules share."""
