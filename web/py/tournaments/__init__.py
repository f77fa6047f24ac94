"""Tournaments: setting one up, playing in it, and showing it to a room."""
