"""Exporting and erasing a person's data, and deleting what has been kept long enough."""
