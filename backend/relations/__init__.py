"""What people choose about each other: mutes and blocks."""
