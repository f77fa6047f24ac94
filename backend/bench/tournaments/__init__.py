"""`caro bench --tournaments`: real servers, with tournaments at their limits."""
