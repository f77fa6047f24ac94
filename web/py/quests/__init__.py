"""Quests and achievements, the experience that they give, and what it unlocks."""
