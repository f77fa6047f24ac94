from string import Formatter

import pytest

from builder.catalogues import TRANSLATED, read_catalogue, source_messages

every_language = pytest.mark.parametrize("code", TRANSLATED)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


@every_language
def test_a_catalogue_has_the_messages_of_the_source_and_no_others(code):
    in_source, in_catalogue = ({m.id for m in c} for c in (source_messages(), read_catalogue(code)))
    assert in_catalogue == in_source, "run `python build.py messages`"


@every_language
def test_every_message_is_translated_with_the_same_placeholders(code):
    for message in filter(lambda message: message.id, read_catalogue(code)):
        assert not message.fuzzy, message.id
        for text in forms(message.string):
            assert text, message.id
            assert placeholders(text) == placeholders(forms(message.id)[-1]), message.id
