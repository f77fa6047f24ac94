"""For how many seconds the server keeps things. The privacy page shows these same values."""

HOUR = 3600
DAY = 24 * HOUR

GUESTS_KEPT_FOR = 365 * DAY
ROOMS_KEPT_FOR = 90 * DAY
NOTICES_KEPT_FOR = 60 * DAY
MODERATION_LOG_KEPT_FOR = 2 * 365 * DAY
TRANSLATION_REPORTS_KEPT_FOR = 365 * DAY
# No rate limit counts an address for longer.
ADDRESSES_KEPT_FOR = HOUR
# An address from which a password was given, as a keyed hash.
ADDRESS_KNOWN_FOR = 30 * DAY
