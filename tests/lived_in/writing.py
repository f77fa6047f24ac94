"""What people have written: names, chat, titles and notes, in many scripts and at full length."""

from backend.wire.accounts import NAME_MAX
from backend.wire.chat import CHAT_MAX
from backend.wire.moderation import NOTE_MAX
from backend.wire.puzzles import TITLE_MAX

NAMES = (
    "ນາງ ສຸກສະຫວັນ ພົມມະວິໄຊ ແກ້ວມະນີ",
    "Nguyễn Hoàng Thị Phượng Quỳnh Hậu",
    "ณัฐฐิญาพัชร์ ศรีสุวรรณภูมิพิทักษ์",
    "ស្រីពេជ្រ ចន្ទ្រាវត្តី សុវណ្ណភូមិ",
    "မောင်ကျော်စွာထွန်း ရွှေမြို့တော်ကြီး",
    "عبد الرحمن بن محمد الهاشمي القرشي",
    "天下无双五子棋大师欧阳明月和她的九十九个聪明徒弟们来自云南昆明市",
    "🐘🔥🏆🌸🎯🐉🍜🎲" * 4,
    "WWWMegaGomokuWorldChampionMMMWWW",
)
SENTENCES = (
    "ສະບາຍດີ ມື້ນີ້ຫຼິ້ນເກັ່ງຫຼາຍ ຂ້ອຍບໍ່ເຫັນສາມເປີດເລີຍ",
    "Nước này hay quá, mình không ngờ bị chặn cả hai đầu!",
    "ตานี้ยากจริงๆ ขอคิดอีกสักครู่นะ",
    "សួស្តី ថ្ងៃនេះលេងបានល្អណាស់",
    "မင်္ဂလာပါ ဒီပွဲက အရမ်းကောင်းတယ်",
    "نقلة رائعة، لم أتوقع ذلك أبدا",
    "这一步下得真好，我完全没有想到。",
    "😂😂👍🏽🙏",
    "hahahahahahahahahahahahahahahahahahahahahahahahahahahahahaha",
    "ໂອເຄ",
)


def _filled(sentence, length):
    return (f"{sentence} " * length)[:length].strip()


LONG_MESSAGES = tuple(_filled(sentence, CHAT_MAX) for sentence in SENTENCES)
TITLES = tuple(_filled(sentence, TITLE_MAX) for sentence in SENTENCES)
NOTES = (_filled(SENTENCES[1], NOTE_MAX), SENTENCES[0], SENTENCES[8], "")


def name(number):
    """A different name for each number, in each script in turn."""
    lap, script = divmod(number, len(NAMES))
    suffix = str(lap or "")
    return NAMES[script][: NAME_MAX - len(suffix)].strip() + suffix
