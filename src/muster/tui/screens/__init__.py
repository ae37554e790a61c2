"""Every screen but the wizard."""
