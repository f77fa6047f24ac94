"""Offering a game: its terms, and the dialog that opens a room."""
