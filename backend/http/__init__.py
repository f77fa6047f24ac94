"""Requests, sockets, security headers, errors and static files. It knows no feature."""
