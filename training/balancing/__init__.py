"""Finding the balanced openings, and checking that they are."""
