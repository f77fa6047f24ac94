"""Games played over days: the list of them, and the private board."""
