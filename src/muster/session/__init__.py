"""What the commands and the app both do: the roster, the rules in force, files and printing, put together."""
