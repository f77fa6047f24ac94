"""Finding and following people."""
