"""The page, in Python. Views and state touch no browser object, so they also run on CPython."""
