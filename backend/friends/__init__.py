"""Following people, seeing who is there, and finding them by name."""
