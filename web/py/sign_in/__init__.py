"""The dialogs for a nickname, for signing in, and for making an account."""
