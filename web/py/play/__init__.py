"""The first screen: a game against the computer, or between two people on one device."""
