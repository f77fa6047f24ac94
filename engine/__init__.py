"""The game: its rule, and the computer that plays it. Runs on CPython and in the browser."""
