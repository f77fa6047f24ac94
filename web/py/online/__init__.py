"""The link to the server: requests, sockets, the session, and what waits to be sent."""
