"""The shipped puzzles: the daily one, training, and solving any puzzle."""
