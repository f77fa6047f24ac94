"""A node, its writes, and what lets several nodes share one site. It knows no feature."""
