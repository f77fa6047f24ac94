"""Muting, blocking and reporting, and the moderator's screen."""
