"""Matches between engines: openings, a referee, and the Elo difference."""
