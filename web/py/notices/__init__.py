"""The inbox, and push notifications."""
