"""A stored character: the sheet, rolls, career, log, shop and details."""
