def stops(tour):
    # PLACEHOLDER
    yield from ()
