"""The shipped puzzles whose solutions or replies reach further than their stones suggest.

Each needs this many more points on every side of its frame. `tests/web/puzzles/test_framing.py`
works the table out from the solver, and shows the entries to change when they differ.
"""

MARGINS = {
    "4kiahfahyd": 1,
    "6yduwfc6by": 1,
    "a5pxtbe5bx": 1,
    "br3rvswdha": 1,
    "d6cjrri3a6": 1,
    "d7lug6oz42": 1,
    "euz7dpempe": 1,
    "ew2evcbdxa": 1,
    "ftjvsy4fns": 1,
    "h54gmfxrzz": 1,
    "hn5xvo2dnz": 1,
    "iadrjhe6uh": 1,
    "ivoem5hbmx": 1,
    "jhtpkpdlzi": 1,
    "kds5stnie6": 1,
    "l5ptdupfsv": 1,
    "la3crsedw4": 1,
    "lwnk6rabtj": 1,
    "nmmrawdcjp": 1,
    "ogakuuz3gr": 1,
    "r7g2vz6cxd": 1,
    "sner6y3hes": 1,
    "tog7nzotun": 1,
    "ttokumbrbb": 1,
    "wz2pjkrvu4": 1,
    "ynriufiqqy": 1,
    "ywi3shappm": 1,
}
