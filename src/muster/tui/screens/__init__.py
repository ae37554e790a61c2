"""The full screens outside the wizard."""
