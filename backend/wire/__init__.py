"""What browser and server exchange. This package runs in both, and imports no server code.

Every time is in seconds since 1970 on the server's clock, never the device's.
"""
