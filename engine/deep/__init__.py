"""The deep network, which the top level, hints and analysis search with."""
