from contextlib import ExitStack

import pytest

from tests.browser.walk.steps import DECK, Walk


# Its length is a flag, and each of its waits has a limit.
@pytest.mark.timeout(0)
@pytest.mark.no_engine
def test_nothing_breaks_or_is_lost_whatever_three_people_do(site, visit, errors, pytestconfig):
    seed = pytestconfig.getoption("walk_seed")
    count = pytestconfig.getoption("walk_steps") or sum(DECK.values())
    print(f"--walk-seed={seed} --walk-steps={count}")
    with ExitStack() as stack:
        walk = Walk(site, visit, stack, seed)
        # pytest shows what was printed when the test fails.
        stack.callback(lambda: print(*walk.diary, sep="\n"))
        for _ in walk.steps(count):
            assert (errors, site.server.log) == ([], "")
