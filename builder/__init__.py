"""Builds the site and runs the checks. `cli`, `setup` and `steps` need no package."""
