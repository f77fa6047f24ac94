"""The errors that a player is told about."""


class RefusalError(Exception):
    """An action cannot be done. Its text, in the player's language, is shown to them."""

    @property
    def may_pass(self) -> bool:
        """Whether the same action may work later."""
        return False
