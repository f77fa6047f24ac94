from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--walk-seed", type=int, default=0, help="the browser walk's seed")
    parser.addoption("--walk-steps", type=int, help="the browser walk's length")
