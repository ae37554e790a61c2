"""Muster with the same dice every time, so that a script of keys always meets the same choices."""

import random

from muster.cli import main

seeds = random.Random(1)
random.SystemRandom = lambda: seeds
main()
