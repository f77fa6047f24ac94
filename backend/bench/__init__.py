"""Measuring speed, here and in a browser."""
