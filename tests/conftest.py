from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--walk-seed", type=int, default=0, help="the browser walk's seed")
    parser.addoption("--walk-steps", type=int, help="the browser walk's length")
    parser.addoption("--quick", action="store_true", help="leave out the slow kinds of test")


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if _is_slow(item)])
        items[:] = [item for item in items if not _is_slow(item)]


def _is_slow(item):
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    return (
        item.get_closest_marker("slow")
        or item.nodeid.startswith(("tests/browser/", "tests/runtime/"))
        or "postgres" in item.fixturenames
        or parameters.get("new_site") == "postgres"
    )
