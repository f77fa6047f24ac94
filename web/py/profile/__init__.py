"""A person's ratings and games, and the leaderboard."""
