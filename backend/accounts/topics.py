"""Where a person's own news goes on the bus."""

# For every `/ws/me` socket. Each node delivers to its own.
ANNOUNCEMENTS = "announcements"


def home_topic(person: str) -> str:
    """Their `/ws/me` sockets: their games, challenges and unread notices."""
    return f"home:{person}"
