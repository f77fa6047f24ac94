import doctest

import pytest

from tests.docs.manual import PAGES, code_blocks

# The client in api.md needs a server, so tests/backend/http/test_api_docs.py runs it.
EXAMPLES = {
    f"{page.name}-{number}": source
    for page in PAGES
    if page.name != "api.md"
    for number, source in enumerate(code_blocks(page, "python", "pycon"), 1)
}


def run(name: str, source: str) -> None:
    namespace = {"__name__": "__main__"}
    session = doctest.DocTestParser().get_doctest(source, namespace, name, name, 0)
    if session.examples:
        assert doctest.DocTestRunner().run(session).failed == 0
    else:
        exec(compile(source, name, "exec"), namespace)


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_python_example_runs_on_its_own(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run(name, EXAMPLES[name])


@pytest.mark.parametrize(
    ("source", "error"), [("Quest()", NameError), (">>> 1 + 1\n3\n", AssertionError)]
)
def test_a_wrong_example_fails(source, error):
    with pytest.raises(error):
        run("wrong", source)
