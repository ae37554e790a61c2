"""Taking what a file holds into the roster: who is who, what to ask, and what becomes of each."""
