from datetime import datetime

import pytest

from backend.notices.quiet_hours import end_of
from backend.wire.notices import QuietHours


@pytest.mark.parametrize(
    ("start", "end", "zone", "now", "until"),
    [
        (22, 7, "Asia/Vientiane", "2027-01-01T21:59+07", None),
        (22, 7, "Asia/Vientiane", "2027-01-01T22:00+07", "2027-01-02T07:00+07"),
        (22, 7, "Asia/Vientiane", "2027-01-02T06:59:59+07", "2027-01-02T07:00+07"),
        (22, 7, "Asia/Vientiane", "2027-01-02T07:00+07", None),
        (9, 17, "UTC", "2027-01-01T12:00Z", "2027-01-01T17:00Z"),
        (9, 17, "UTC", "2027-01-01T23:00Z", None),
        # The nights on which the clocks change.
        (22, 7, "Europe/Paris", "2027-03-27T23:00+01", "2027-03-28T07:00+02"),
        (22, 2.5, "Europe/Paris", "2027-10-31T02:10+01", "2027-10-31T02:30+01"),
    ],
)
def test_quiet_hours_end_by_the_local_clock(start, end, zone, now, until):
    now, until = (when and datetime.fromisoformat(when).timestamp() for when in (now, until))
    assert end_of(QuietHours(int(60 * start), int(60 * end), zone), now) == until
