"""Versioned values in a key-value storage."""
