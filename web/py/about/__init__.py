"""What the site is, what it keeps, how to behave on it, and reporting a bad translation."""
