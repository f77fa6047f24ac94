"""Makes the engine's weights by self-play. Needs the `train` extra; playing never does."""
