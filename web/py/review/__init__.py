"""The review of a game: its chart, and the moves that mattered."""
