"""Finding a game with a person."""
