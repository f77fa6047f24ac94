import pytest


@pytest.fixture(scope="module")
def moderator(shared_site):
    return shared_site.moderator()
