"""Stores each person's quests and practice, so that their devices can sync."""
