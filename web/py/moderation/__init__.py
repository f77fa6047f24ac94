"""Muting, blocking and reporting; the moderators' screen; and what they tell players."""
