"""The server and the commands."""
