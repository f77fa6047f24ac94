"""Games in and out of files. Needs no NumPy, so the page can import it."""
