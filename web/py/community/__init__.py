"""Community puzzles: browsing, solving and making them. Also sends tries to the server."""
