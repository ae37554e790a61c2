"""Frozen views that hold every figure and label which any output shows. Outputs only format them."""
