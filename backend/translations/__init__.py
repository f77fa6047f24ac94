"""Players' reports of bad translations, for the moderators to pass on."""
