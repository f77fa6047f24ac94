"""Reports of bad translations wait, and one of those whom `me` follows hears no strangers."""

from backend.wire.translations import WORDS_MAX
from tests.backend.clients import ok


def fill(lived_in):
    words = "ການເດີນຂອງທ່ານ " * WORDS_MAX
    for report in (
        {"language": "lo", "screen": "room", "words": words[:WORDS_MAX], "suggestion": "ຕາຂອງທ່ານ"},
        {"language": "vi", "screen": "", "words": "Đến lượt bạn"},
    ):
        ok(lived_in.me.post("/translation-reports", **report))
    ok(lived_in.others[42].put("/me/strangers", allowed=False))
