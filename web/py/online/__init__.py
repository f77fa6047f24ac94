"""The link to the server, and what the screens that use it share."""
