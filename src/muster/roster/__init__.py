"""Where characters, forces and scenarios are kept."""
