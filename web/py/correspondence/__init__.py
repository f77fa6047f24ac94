"""Games played over days: the list of them, the private board, and moves that wait to be sent."""
