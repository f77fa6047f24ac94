"""A person's public page, which draws on their games and their puzzles."""
