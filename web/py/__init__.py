"""The page, in Python. Only `browser/` touches the browser, so the rest also runs on CPython."""
