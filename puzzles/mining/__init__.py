"""Finding puzzles in engine games. The page needs none of this."""
