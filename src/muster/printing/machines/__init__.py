"""The pages that a battle is fought on: record sheets of 'Mechs and battlesuits."""
