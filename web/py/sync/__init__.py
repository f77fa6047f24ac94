"""Merges the progress on this device with the server's."""
