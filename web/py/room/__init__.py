"""A room: the invitation, the game, and the chat."""
