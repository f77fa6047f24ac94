"""The screen that teaches the rule."""
