"""What shows a character, a machine, a force or the shop, on any screen."""
