"""The tactics library: its format, its lessons, and the judge of its exercises."""
