"""The Gomocup protocol, from both ends: our engine as a brain, and any brain as a player."""
