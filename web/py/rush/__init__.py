"""Puzzle rush and the streak: runs of puzzles that grow harder."""
