"""The levels' ratings, as `python -m training.ladder` measured them.

They are sums of steps, from a scripted beginner at 400. They compare the levels with each other,
and are not on the scale of people's ratings.
"""

RATINGS = {
    1: 170,
    2: 410,
    3: 610,
    4: 740,
    5: 990,
    6: 1190,
    7: 1360,
    8: 1550,
    9: 1790,
    10: 2010,
    11: 2130,
    12: 2510,
}
