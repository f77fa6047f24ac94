"""The copy of each person's quests and practice, through which their devices meet."""
