"""Community puzzles, and the puzzle rating of accounts."""
