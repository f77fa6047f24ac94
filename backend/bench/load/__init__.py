"""`caro bench --server`: real servers on loopback, with data of their own, under load."""
