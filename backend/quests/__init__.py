"""The copy of each person's progress in quests, through which their devices meet."""
