"""Puzzles and lessons: their format, proving, mining, and the daily choice."""
