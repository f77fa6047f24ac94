"""Reports, what moderators do about them, the log of that, and the maintenance banner."""
