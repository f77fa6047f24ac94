"""A site that people have used for weeks: the `lived_in` fixture, and `python build.py demo`."""
