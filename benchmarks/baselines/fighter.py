"""A low-level fighter, for the peer to print."""

dungeonsheets_version = "0.19.0"
name = "Baseline"
player_name = "Nobody"
classes = ["Fighter"]
levels = [2]
subclasses = [None]
background = "Soldier"
race = "Human"
alignment = "Lawful neutral"
hp_max = 20
strength, dexterity, constitution, intelligence, wisdom, charisma = 16, 12, 14, 10, 11, 9
skill_proficiencies = ("athletics", "perception")
weapons = ("longsword", "shortbow")
armor = "chain mail"
shield = "shield"
