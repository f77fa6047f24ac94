"""Declared actions, which tie the controls of a view to the methods that handle them.

    STEP = ValueAction[int]("step")      # in the feature's actions.py
    button(_("Next move"), STEP(1))      # in a view

    @STEP.handler                        # in a screen
    def do_step(self, moves: int) -> None: ...

Arguments become text here, and are read back here.
"""

from collections.abc import Callable, Coroutine, Mapping
from enum import Enum
from typing import Any, ClassVar, Generic, TypeVar, get_args, get_origin

import msgspec

Result = Coroutine[None, None, None] | None
"""A handler may be a coroutine."""

T = TypeVar("T")
Actor = TypeVar("Actor")
R = TypeVar("R", bound=Result)
Method = TypeVar("Method")

_declared: dict[tuple[str, str], "BaseAction"] = {}
_repeatable = ["a[data-repeats]"]


class ActionError(Exception):
    """A fault in the code: an action is declared twice, handled twice, or not declared."""


class BaseAction:
    attribute: ClassVar[str] = "data-action"

    def __init__(self, name: str, *, repeats: bool = False, within: str = "") -> None:
        """An action that `repeats` is meant to be pressed again and again, so a double tap counts
        twice. `within` is a CSS selector that limits this to one part of the page.
        """
        if (self.attribute, name) in _declared:
            raise ActionError(f"{self.attribute}={name} is declared twice")
        self.name = name
        _declared[self.attribute, name] = self
        if repeats:
            _repeatable.append(f"{within} [{self.attribute}={name}]")

    def __repr__(self) -> str:
        return f"{self.attribute}={self.name}"

    @classmethod
    def named(cls, name: str) -> "BaseAction":
        if action := _declared.get((cls.attribute, name)):
            return action
        raise ActionError(f"{cls.attribute}={name} is not declared")

    def arguments(self, sent: str | Mapping[str, str]) -> tuple[object, ...]:
        """What the handler is called with, given a control's value or a form's fields."""
        return ()

    def _mark(self, method: Method) -> Method:
        vars(method)["handles"] = self
        return method

    @property
    def _argument_type(self) -> Any:
        return get_args(vars(self)["__orig_class__"])[0]


class Press:
    """An action with its argument: what a control does."""

    def __init__(self, name: str, value: str | None = None) -> None:
        self.attributes = {"data-action": name, "value": value}


class PlainAction(BaseAction, Press):
    """Takes no argument."""

    def __init__(self, name: str, *, repeats: bool = False) -> None:
        BaseAction.__init__(self, name, repeats=repeats)
        Press.__init__(self, name)

    def handler(self, method: Callable[[Actor], R]) -> Callable[[Actor], R]:
        return self._mark(method)


class ValueAction(BaseAction, Generic[T]):
    """Takes a bool, int, str, literal or enum, one of those or None, or a tuple of single words."""

    def __call__(self, value: T) -> Press:
        return Press(self.name, _encode(value))

    def handler(self, method: Callable[[Actor, T], R]) -> Callable[[Actor, T], R]:
        return self._mark(method)

    def arguments(self, sent: str | Mapping[str, str]) -> tuple[object, ...]:
        kind = self._argument_type
        if not sent and type(None) in get_args(kind):
            return (None,)
        value = str(sent).split() if get_origin(kind) is tuple else sent
        return (msgspec.convert(value, kind, strict=False),)


class FormAction(BaseAction, Generic[T]):
    """Takes a form's fields, as a `Struct`."""

    attribute = "data-submit"

    @property
    def attributes(self) -> dict[str, str]:
        return {self.attribute: self.name}

    def handler(self, method: Callable[[Actor, T], R]) -> Callable[[Actor, T], R]:
        return self._mark(method)

    def arguments(self, sent: str | Mapping[str, str]) -> tuple[object, ...]:
        return (msgspec.convert(sent, self._argument_type),)


def _encode(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(map(_encode, value))
    return "" if value is None else str(value.value if isinstance(value, Enum) else value)


def handler_names(kind: type) -> dict[BaseAction, str]:
    """The method of this class that handles each action. An override needs no decorator."""
    names: dict[BaseAction, str] = {}
    for base in kind.__mro__[:-1]:
        for name, member in vars(base).items():
            action = getattr(member, "handles", None)
            if action and names.setdefault(action, name) != name:
                raise ActionError(f"{kind.__name__} has two handlers for {action}")
    return names


def repeatable_selectors() -> list[str]:
    """CSS selectors for the controls that a double tap presses twice."""
    return _repeatable
