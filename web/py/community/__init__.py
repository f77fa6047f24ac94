"""Community puzzles: browsing, solving and making them."""
