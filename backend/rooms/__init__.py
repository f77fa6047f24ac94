"""A room and its game. The steps are pure, and `store` commits what they return."""
