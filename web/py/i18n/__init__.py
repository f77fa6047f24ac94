"""The player's language, and its way with numbers and dates."""
