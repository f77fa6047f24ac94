"""How each language writes numbers and dates, from Babel's CLDR, for `web/py/i18n/formats.py`."""

from datetime import date
from gettext import c2py

from babel import Locale
from babel.dates import DateTimeFormat, tokenize_pattern
from babel.messages import Catalog

from web.py.i18n import formats
from web.py.i18n.language import CONVENTIONS, SOURCE_LANGUAGE

# Seven longer names do not fit across a phone.
_WEEKDAY_LETTERS = 4
_FIELDS = {"d": "{day}", "M": "{month}", "L": "{month}", "y": "{year}"}


def add_conventions(catalogue: Catalog, code: str) -> None:
    locale = Locale.parse("en-GB" if code == SOURCE_LANGUAGE else code, sep="-")
    for english, own in (_numbers(locale) | _calendar(locale)).items():
        catalogue.add(english, own, context=CONVENTIONS)
    # Babel has no public name for these patterns.
    fields = locale._data["date_fields"]
    for unit, singular_and_plural in formats.AGO.items():
        past = fields[unit]["past"]
        forms = [past.get(kind, past["other"]) for kind in _plural_kinds(catalogue, locale)]
        ago = [form.replace("{0}", "{n}") for form in forms]
        catalogue.add(singular_and_plural, ago, context=CONVENTIONS)


def _numbers(locale: Locale) -> dict[str, str]:
    symbols, percent = locale.number_symbols["latn"], locale.percent_formats[None]
    around = f"{percent.prefix[0]}{{n}}{percent.suffix[0]}"
    return {
        formats.GROUP: symbols["group"],
        formats.GROUP_DIGITS: str(locale.decimal_formats[None].grouping[1]),
        formats.DECIMAL: symbols["decimal"],
        formats.PERCENT: around.replace("%", symbols["percentSign"]),
        formats.LIST_SEPARATOR: locale.list_patterns["standard"]["middle"].format("", ""),
    }


def _calendar(locale: Locale) -> dict[str, str]:
    names = locale.days["stand-alone"]
    fits = max(map(len, names["abbreviated"].values())) <= _WEEKDAY_LETTERS
    weekdays = names["abbreviated" if fits else "short"]
    texts = {formats.WEEKDAYS: "|".join(weekdays[day] for day in range(7))}
    texts[formats.DATE], texts[formats.DATE_MONTHS] = _date_pattern(locale, "yMMMd")
    texts[formats.MONTH], texts[formats.MONTHS] = _date_pattern(locale, "yMMMM")
    return texts


def _date_pattern(locale: Locale, skeleton: str) -> tuple[str, str]:
    """The pattern, and the months as they are written in it."""
    pattern, months = "", []
    for _kind, token in tokenize_pattern(locale.datetime_skeletons[skeleton].pattern):
        if isinstance(token, str):
            pattern += token
            continue
        letter, width = token
        pattern += _FIELDS[letter]
        if letter in "ML":
            days = (date(2000, month, 1) for month in range(1, 13))
            months = [DateTimeFormat(day, locale)[letter * width] for day in days]
    return pattern, "|".join(months)


def _plural_kinds(catalogue: Catalog, locale: Locale) -> list[str]:
    """CLDR's name for each of the catalogue's plural forms."""
    form_of = c2py(catalogue.plural_expr)
    kinds = {form_of(count): locale.plural_form(count) for count in range(200)}
    return [kinds.get(form, "other") for form in range(catalogue.num_plurals)]
