def fill(lived_in):
    """PLACEHOLDER"""
