"""The engine in its worker, and the page's link to it."""
