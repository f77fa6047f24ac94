"""Rooms. `play`, `seating` and `clock` are pure, and `store` commits what they return."""
