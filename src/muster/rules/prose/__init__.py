"""The rules in words, for sheets, the wizard and the rules browser."""
