"""What each person has done, kept apart on this device."""
