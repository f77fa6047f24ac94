"""Names that would pass for the site, or for those who run it."""

import unicodedata
from functools import cache

import regex

from backend.accounts.names import name_key
from backend.database.search_keys import search_key
from backend.database.skeletons import skeleton
from backend.wire.site import DEFAULT_NAME

# No word of a name may begin or end with one of these.
_TITLES = (
    *("admin", "moderator", "moderador", "moderateur"),
    *("quản trị viên", "ban quản trị", "điều hành viên", "kiểm duyệt viên", "người kiểm duyệt"),
    *("ແອັດມິນ", "ແອດມິນ", "ຜູ້ດູແລ", "ຜູ້ຄຸ້ມຄອງລະບົບ", "ຜູ້ບໍລິຫານລະບົບ"),
    *(
        "แอดมิน",
        "ผู้ดูแล",
        "админ",
        "модератор",
        "管理员",
        "管理員",
        "版主",
        "管理者",
        "관리자",
        "운영자",
    ),
)
# A name may not be made of these and the site's name alone.
_OFFICIAL = (
    *("official", "staff", "support", "system", "anonymous"),
    *("chính thức", "hệ thống", "hỗ trợ", "ẩn danh", "ທາງການ", "ລະບົບ", "ระบบ"),
)
# These may stand alone, but not beside those. Mod is a nickname in Laos and Thailand.
_FILLERS = ("the", "team", "mod", "bot", "help", "đội ngũ", "ທີມງານ", "ทีมงาน")
# Reserved only with these very accents: Quân Trí is someone's name.
_EXACT = ("quản trị", "quản lý", "điều hành", "kiểm duyệt")

_AS_LETTERS = str.maketrans("013457@$!|", "oieastasii")
_CAMEL_HUMP = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})")
_WORD = regex.compile(r"[\p{L}\p{M}]+")


def is_reserved(name: str, site_name: str) -> bool:
    """Whatever its case, accents, spacing, decoration and look-alike letters or digits."""
    if name_key(name) in _EXACT:
        return True
    name = _CAMEL_HUMP.sub(" ", unicodedata.normalize("NFKC", name))
    # Digits may be decoration or stand for letters, and a capital may be like another letter.
    spellings = {name, name.translate(_AS_LETTERS)}
    spellings |= {skeleton(spelling) for spelling in spellings}
    return any(_is_reserved(_words(spelling), site_name) for spelling in spellings)


def _is_reserved(words: list[str], site_name: str) -> bool:
    whole = "".join(words)
    for title in map(_letters, _TITLES):
        if title.isascii():
            onwards = ("".join(words[start:]) for start in range(len(words)))
            if any(rest.startswith(title) for rest in onwards):
                return True
            if any(word.endswith(title) for word in words):
                return True
        elif title in whole:
            # Most of these scripts have no spaces between words.
            return True
    return bool(_official(site_name).fullmatch(whole))


@cache
def _official(site_name: str) -> regex.Pattern[str]:
    official = [key for key in map(_letters, (site_name, DEFAULT_NAME, *_OFFICIAL)) if key]
    return regex.compile(
        r"(?:\L<fillers>)*\L<official>(?:\L<official>|\L<fillers>)*",
        official=official,
        fillers=list(map(_letters, _FILLERS)),
    )


@cache
def _letters(reserved: str) -> str:
    return "".join(_words(reserved))


def _words(text: str) -> list[str]:
    """Each as a skeleton, with no case and no accents. A capital I is like l, so i is too."""
    words = _WORD.findall(name_key(text))
    return [search_key(skeleton(search_key(word))).replace("i", "l") for word in words]
