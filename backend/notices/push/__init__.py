"""Web Push: subscriptions, the outbox, and sending from it."""
