"""A tournament or a single game on a wall, readable from the back of a room."""
