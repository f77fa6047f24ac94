from typing import Literal

import msgspec
import pytest

from backend.wire.notices import NoticeKind
from engine.rules import Side
from web.py.ui import action_types
from web.py.ui.action_types import (
    ActionError,
    BaseAction,
    FormAction,
    PlainAction,
    ValueAction,
    handler_names,
    repeatable_selectors,
)


@pytest.fixture(autouse=True)
def no_actions(monkeypatch):
    monkeypatch.setattr(action_types, "_declared", {})
    monkeypatch.setattr(action_types, "_repeatable", [])


@pytest.mark.parametrize(
    ("kind", "value", "text"),
    [
        (bool, True, "True"),
        (bool, False, "False"),
        (int, -1, "-1"),
        (str, "12", "12"),
        (Side, Side.O, "o"),
        (Side | None, None, ""),
        (str | None, "null", "null"),
        (Literal[-1, 0, 1], 0, "0"),
        (tuple[str, ...], ("h8", "i9"), "h8 i9"),
        (tuple[NoticeKind, Literal["on", "off"]], (NoticeKind.CHAT, "on"), "chat on"),
    ],
)
def test_an_argument_comes_back_as_it_went(kind, value, text):
    action = ValueAction[kind]("any")
    assert action(value).attributes == {"data-action": "any", "value": text}
    (back,) = action.arguments(text)
    assert (back, type(back)) == (value, type(value))


def test_a_value_or_a_form_of_the_wrong_kind_is_refused():
    class Fields(msgspec.Struct):
        name: str

    form = FormAction[Fields]("any")
    assert form.arguments({"name": "An"}) == (Fields("An"),)
    for action, sent in ((form, {"nmae": "An"}), (ValueAction[int]("any"), "one")):
        with pytest.raises(msgspec.ValidationError):
            action.arguments(sent)


def test_a_name_has_one_meaning_and_an_unknown_one_has_none():
    first = PlainAction("remove")
    assert BaseAction.named("remove") is first
    with pytest.raises(ActionError, match="declared twice"):
        ValueAction[str]("remove")
    with pytest.raises(ActionError, match="not declared"):
        BaseAction.named("rmove")


def test_a_subclass_may_override_a_handler_but_not_add_a_second():
    clear = PlainAction("clear")

    class Base:
        @clear.handler
        def do_clear(self): ...

    class Overrides(Base):
        def do_clear(self): ...

    class Clashes(Base):
        @clear.handler
        def do_wipe(self): ...

    assert handler_names(Overrides) == {clear: "do_clear"}
    with pytest.raises(ActionError, match="two handlers"):
        handler_names(Clashes)


def test_only_an_action_that_says_so_repeats():
    PlainAction("new")
    PlainAction("undo", repeats=True)
    ValueAction[int]("view", repeats=True, within="#moves")
    selectors = [selector.strip() for selector in repeatable_selectors()]
    assert selectors == ["[data-action=undo]", "#moves [data-action=view]"]
