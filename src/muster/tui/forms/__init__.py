"""Dialogs that do one job each, for any screen: printing, importing, rolling NPCs."""
