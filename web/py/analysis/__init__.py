"""The analysis board: any position, its variations, and games in and out."""
