"""Buttons and the like. A press calls the screen's `do_<action>` method with the button's value."""

from collections.abc import Mapping

import htpy as h

from engine.rules import Side
from web.py.icons import Icon


def icon(which: Icon) -> h.Element:
    return h.svg(".icon", aria_hidden="true")[h.use(href=f"#icon-{which.value}")]


def stone(side: Side) -> h.Element:
    return h.span(f".stone.{side.value}", role="img", aria_label=side.name)


def button(label: str, action: str, value: object = None, *, primary: bool = False) -> h.Element:
    return h.button(
        class_=["button", {"primary": primary}],
        data_action=action,
        value=None if value is None else str(value),
    )[label]


def tool(
    which: Icon, label: str, action: str, *, enabled: bool = True, pressed: bool | None = None
) -> h.Element:
    """A button with an icon above its label."""
    state = None if pressed is None else str(pressed).lower()
    return h.button(".tool", data_action=action, disabled=not enabled, aria_pressed=state)[
        icon(which), h.span[label]
    ]


def icon_button(
    which: Icon, label: str, action: str, value: object = None, *, enabled: bool = True
) -> h.Element:
    return h.button(
        ".icon-button",
        data_action=action,
        value=None if value is None else str(value),
        aria_label=label,
        title=label,
        disabled=not enabled,
    )[icon(which)]


def choice(legend: str, action: str, options: Mapping[str, h.Node], chosen: object) -> h.Element:
    """A row of buttons of which one is pressed."""
    return h.fieldset(".choice", name=action)[
        h.legend[legend],
        h.div[
            (
                h.button(
                    data_action=action, value=value, aria_pressed=str(value == str(chosen)).lower()
                )[label]
                for value, label in options.items()
            )
        ],
    ]
