import zlib
from base64 import urlsafe_b64encode
from dataclasses import replace
from random import Random

import pytest

from engine import annotations as limits
from engine.annotations import Annotation, Mark, Shape, tidy_comment, tidy_line
from engine.files import read_games
from engine.rules import Board, Game, Point, Side
from web.py.analysis.autosave import Autosave
from web.py.analysis.library import KEY, MOST_STUDIES, RESERVE, Library
from web.py.analysis.links import link_of, study_of
from web.py.analysis.study_files import imported, sgf_of
from web.py.board.study import LinkError, Study
from web.py.shell.errors import RefusalError
from web.py.storage.saved import MemoryStorage

PIECES = [*"[]\\();:&%#?/ \n", "C[", ";B[aa]", "ດີ", "mở", "黑", "👍", "<b>", "\u200b", "AB", "x"]
GAME = Study.of(Game.new(15, ["h8", "i9", "h9"]))


def random_study(seed):
    random = Random(seed)
    start = random.choice([Board(), Board.set_up(10, [Point(0, 0)], [Point(9, 9)], Side.O)])

    def text():
        return "".join(random.choices(PIECES, k=random.randrange(8)))

    def mark():
        shape, (point, end) = random.choice(list(Shape)), random.sample(start.empty_points(), 2)
        end = end if shape in (Shape.ARROW, Shape.LINE) else None
        return Mark(shape, point, end, tidy_line(f"A{text()}", 4) if shape is Shape.LABEL else "")

    study = replace(Study.of(Game.from_board(start)), name=tidy_line(text(), 100))
    for _ in range(30):
        study = study.follow(random.randrange(len(study.lines))).at(random.randrange(5))
        moves = random.sample(study.shown.board.empty_points()[:4], random.randint(1, 2))
        note = Annotation(tidy_comment(text()), tuple({mark() for _ in range(random.randrange(3))}))
        steps = [study.play(*moves), study.annotate(note)] * 5
        others = [study.without_move(), study.without_variation(), study.promoted()]
        study = random.choice(steps + others)
    return study


def notes(study):
    return {at: (each.comment, set(each.marks)) for at, each in study.annotations.items()}


def test_a_link_and_an_sgf_file_carry_the_whole_study():
    for study in map(random_study, range(60)):
        assert study_of(link_of(study)) == study
        read, remarks = imported(read_games(sgf_of(study).encode())[0])
        assert (read.lines[0], set(read.lines)) == (study.lines[0], set(study.lines))
        assert (notes(read), read.name, remarks) == (notes(study), study.name, ())


def test_a_plain_study_keeps_the_link_that_older_pages_open():
    assert link_of(GAME) == "v=1&size=15&moves=h8i9h9"


def test_a_version_2_link_opens():
    study = study_of(
        "v=2&size=15&study=eJyrVsrJzEstVrKKjjbQMdBRyrDItMywVIrVAXINdZTSzZViY3WU8vJLIGoMdY"
        "x0lB7smvJg11YlnehopcSiovxyIMtcxxyoxUzHDKgYqAOsJzE3VclKyTsjMVMhufTh7pnJSrUAS9gjMA"
        "&line=1&ply=2"
    )
    assert [len(line.moves) for line in study.lines] == [3, 2]
    assert study.name == "Khai cuộc"
    assert study.annotation == Annotation("ດີ", (Mark(Shape.ARROW, Point(7, 7), Point(6, 6)),))


def test_a_study_at_its_limits_has_a_link():
    random, study, points = Random(1), Study(), Board().empty_points()
    for point in points[: limits.MOST_LINES]:
        length = limits.MOST_CHARACTERS_IN_ALL // limits.MOST_LINES
        comment = "".join(chr(random.randrange(0x20000, 0x2A000)) for _ in range(length))
        marks = tuple(Mark(Shape.ARROW, *random.sample(points, 2)) for _ in range(25))
        lines = (*study.lines[bool(not study.annotations) :], Game.new(15, [point]))
        study = replace(study, lines=lines, line=len(lines) - 1, ply=1)
        study = study.annotate(Annotation(comment, marks))
    assert study_of(link_of(study)) == study


@pytest.mark.parametrize(
    "payload",
    [
        b"",
        b'{"lines":[]}',
        b'{"lines":[[0,0,"h8h8"]]}',
        b'{"lines":[[0,0,"h8"],[5,1,"a1"]]}',
        b'{"lines":[[0,0,"h8"]],"notes":[[3,0,"a",[]]]}',
        b'{"lines":[[0,0,"h8"]],"notes":[[0,0,"",[["label",[1,1],null,"too long"]]]]}',
        b'{"lines":[[0,0,"h8"]],"notes":[[0,0,"",[["arrow",[1,1],[99,1],""]]]]}',
        b'{"lines":[[0,0,"h8"]],"notes":[[0,0,"%s",[]]]}' % (b"a" * 2001),
        b'{"more":' + b"[" * 100_000,
        b'{"lines":[[0,0,"h8"]]}' + b" " * 2_000_000,
    ],
    ids=range(10),
)
def test_a_link_that_holds_no_study_is_refused(payload):
    with pytest.raises(LinkError):
        study_of(f"v=2&size=15&study={urlsafe_b64encode(zlib.compress(payload)).decode()}")


def test_a_link_that_is_cut_short_is_refused():
    link = link_of(GAME.annotate(Annotation("Good")))
    for end in range(link.index("&line")):
        with pytest.raises(LinkError):
            study_of(link[:end])


def test_deleting_a_move_takes_what_follows_it_in_every_line():
    study = GAME.at(2).play(Point(0, 0)).annotate(Annotation("Gone")).at(1).play(Point(1, 1))
    left = study.follow(0).at(2).without_move()
    assert [line.moves for line in left.lines] == [(Point(7, 7), Point(1, 1))]
    assert (left.ply, left.annotations) == (1, {})


def test_two_tabs_that_change_one_study_lose_neither_change():
    storage = MemoryStorage()
    library, one, other = Library(storage), Autosave(Library(storage)), Autosave(Library(storage))
    one.start(GAME)
    other.open(one.address(GAME).partition("/")[2])
    one.store(GAME.annotate(Annotation("One")))
    with pytest.raises(RefusalError, match="copy"):
        other.store(GAME.annotate(Annotation("Other")))
    comments = {study_of(each.link).annotation.comment for each in library.all().values()}
    assert comments == {"One", "Other"}


def test_a_full_storage_keeps_what_was_saved_and_still_lets_a_study_shrink():
    class Small(MemoryStorage):
        room = 10 * RESERVE

        def has_room(self, characters):
            return characters <= self.room

    storage, long = Small(), GAME.annotate(Annotation("A comment of some length"))
    library, autosave = Library(storage), Autosave(Library(storage))
    autosave.start(long)
    storage.room, id = 0, autosave.id
    autosave.store(GAME)
    with pytest.raises(RefusalError, match="no room"):
        autosave.store(long)
    assert (autosave.id, study_of(library.get(id).link)) == ("", GAME)


def test_the_number_of_studies_is_limited_and_a_damaged_one_spares_the_rest():
    storage = MemoryStorage()
    library = Library(storage)
    for number in range(MOST_STUDIES):
        library.put(str(number), GAME)
    with pytest.raises(RefusalError, match="Delete one"):
        library.add(GAME)
    storage[f"{KEY}.0"] = "{"
    assert len(library.all()) == MOST_STUDIES - 1
