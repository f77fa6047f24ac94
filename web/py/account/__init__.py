"""Looking after an account."""
