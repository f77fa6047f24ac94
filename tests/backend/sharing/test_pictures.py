import asyncio
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from random import Random
from threading import current_thread
from types import SimpleNamespace

import pytest
from PIL import Image

from backend.cluster.rate_limits import RateLimits
from backend.errors import RefusedError
from backend.sharing import pictures
from backend.sharing.drawing import Scene, draw, window
from backend.wire.site import DEFAULT_NAME
from builder.site import DIST
from engine.rules import SIZES, Point

X, O, HIGHLIGHT = (203, 47, 38), (31, 95, 196), (255, 229, 148)  # noqa: E741


def square(scene):
    """How many pixels of each colour are left when an app crops the picture square."""
    middle = Image.open(BytesIO(draw(scene))).crop((285, 0, 915, 630))
    return {colour: count for count, colour in middle.getcolors(1 << 20)}


def test_stones_in_every_corner_survive_a_square_crop():
    two, four = (
        square(Scene(20, ("a1",), ("t20",))),
        square(Scene(20, ("a1", "t1"), ("t20", "a20"))),
    )
    for colour in (X, O):
        assert four[colour] == pytest.approx(2 * two[colour], rel=0.25)


def test_a_winning_line_is_marked_and_a_dead_five_is_not():
    five = ("d8", "e8", "f8", "g8", "h8")
    assert HIGHLIGHT in square(Scene(15, five, ("c8",)))
    assert HIGHLIGHT not in square(Scene(15, five, ("c8", "i8")))


@pytest.mark.parametrize("size", SIZES)
def test_the_part_shown_is_on_the_board_and_has_every_stone_with_its_neighbours(size):
    rng = Random(size)
    for _ in range(500):
        stones = [Point(rng.randrange(size), rng.randrange(size)) for _ in range(rng.randint(1, 4))]
        corner, lines = window(size, stones)
        for start, values in zip(corner, zip(*stones, strict=True), strict=True):
            assert 0 <= start <= max(0, min(values) - 1)
            assert min(size, max(values) + 2) <= start + lines <= size


@pytest.fixture
def drawn(monkeypatch):
    scenes = []

    def note(scene):
        assert current_thread().name.startswith("drawing")
        scenes.append(scene)
        return b""

    monkeypatch.setattr(pictures, "draw", note)
    return scenes


def run(steps, *, limited):
    """In a thread, since Playwright may have this one's loop."""
    limits = RateLimits(enabled=limited, tuning="drawings=5/day")
    settings = SimpleNamespace(site_name=DEFAULT_NAME)
    kept = pictures.Pictures(SimpleNamespace(limits=limits, settings=settings))
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, steps(kept)).result()


def test_a_picture_is_drawn_once_until_newer_ones_push_it_out(drawn):
    async def steps(kept):
        await asyncio.gather(*(kept.of("often", "a", DIST) for _ in range(5)))
        for scene in range(pictures.KEPT):
            await kept.of(scene, "a", DIST)
            await kept.of("often", "a", DIST)
        await kept.of(0, "a", DIST)

    run(steps, limited=False)
    assert drawn == ["often", *range(pictures.KEPT), 0]


def test_only_drawing_counts_against_an_address(drawn):
    async def steps(kept):
        for scene in range(5):
            await kept.of(scene, "a", DIST)
        await kept.of(0, "a", DIST)
        with pytest.raises(RefusedError, match="rate_limited"):
            await kept.of("new", "a", DIST)
        await kept.of("new", "b", DIST)

    run(steps, limited=True)
    assert len(drawn) == 6


def test_a_full_queue_takes_no_more(drawn):
    async def steps(kept):
        asked = (kept.of(scene, "a", DIST) for scene in range(pictures.WAITING_MAX + 3))
        return await asyncio.gather(*asked, return_exceptions=True)

    assert sum(isinstance(each, RefusedError) for each in run(steps, limited=False)) == 3
