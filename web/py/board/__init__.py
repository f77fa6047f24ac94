"""The board: what it shows, how it is drawn, and how it takes input."""
