"""Calls in rooms. The server passes their signalling on, and never carries their audio."""
