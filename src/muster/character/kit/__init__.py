"""What a character carries: the kit issued, the shop, and weapons and armour worked out."""
