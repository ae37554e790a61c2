"""What a character is: its `Build` and career log, and the `Character` that follows from them."""
