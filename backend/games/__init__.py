"""Finished games, and the ratings that come of them."""
