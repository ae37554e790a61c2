"""The person behind the figures: name, looks, home, habits and story. All of it is suggestion, none of it rule."""
