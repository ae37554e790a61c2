"""The pages that a battle is fought on: a record sheet for each kind of machine, and the battle reference."""
