"""The ways to start a game: free, from a balanced opening, or by Swap2."""
