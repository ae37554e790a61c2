"""A module for each command. The underscore is there because `import` and `list` are Python's own words."""
