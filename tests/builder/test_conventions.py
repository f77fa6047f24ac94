from datetime import date, datetime

import pytest
from babel import Locale, dates, numbers
from babel.messages import Catalog

from builder.catalogues import compile_messages
from web.py.i18n import formats, language

NOW = datetime(2027, 3, 9, 12).timestamp()


@pytest.fixture
def speak():
    return lambda code: language.use(code, compile_messages(Catalog(code.replace("-", "_")), code))


def samples():
    days = [date(2027, month, 9) for month in range(1, 13)]
    return [
        *map(formats.day_text, days),
        *map(formats.month_text, days),
        *map(formats.number_text, (0, 100, -1200, 1234567.5)),
        formats.percent(0.5),
        formats.list_text("ab"),
        formats.weekday_names(),
        *(formats.ago_text(NOW - seconds, NOW) for seconds in (0, 120, 3600, 200_000)),
    ]


@pytest.mark.parametrize("code", [code for code in language.LANGUAGES if code != "en"])
def test_numbers_and_dates_are_written_as_babel_writes_them(speak, code):
    speak(code)
    locale = Locale.parse(code, sep="-")
    for number in (0, 100, 2.5, 12345, 1234567.25):
        assert formats.number_text(number) == numbers.format_decimal(number, locale=locale)
    for day in (date(2027, month, 9) for month in range(1, 13)):
        assert formats.day_text(day) == dates.format_skeleton("yMMMd", day, locale=locale)
        assert formats.month_text(day) == dates.format_skeleton("yMMMM", day, locale=locale)
    for minutes in (1, 2, 5, 21):
        ago = dates.format_timedelta(-60 * minutes, "minute", 1, True, locale=locale)
        assert formats.ago_text(NOW - 60 * minutes, NOW) == ago


def test_english_needs_no_catalogue(speak):
    plain = samples()
    speak("en")
    assert samples() == plain


def test_lao_has_its_own_months_and_separators(speak):
    speak("lo")
    assert formats.month_text(date(2027, 3, 9)) == "ມີນາ 2027"
    assert formats.number_text(1234.5) == "1.234,5"


def test_after_a_week_the_date_is_given():
    texts = [formats.ago_text(NOW - days * 86_400, NOW) for days in (-1, 6, 7)]
    assert texts == ["1 minute ago", "6 days ago", "2 Mar 2027"]
