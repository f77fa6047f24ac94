"""Buttons, fields and the like."""

from collections.abc import Mapping
from typing import TypeVar

import htpy as h

from backend.wire.site import SiteIdentity
from engine.rules import Side
from web.py.i18n.language import _
from web.py.ui.action_types import FormAction, Press, ValueAction
from web.py.ui.actions import COPY
from web.py.ui.icons import Icon

T = TypeVar("T")


def icon(which: Icon) -> h.Element:
    return h.svg(".icon", aria_hidden="true")[h.use(href=f"#icon-{which.value}")]


def stone(side: Side) -> h.Element:
    return h.span(f".stone.{side.value}", role="img", aria_label=side.name)


def site_name(name: str) -> h.Element:
    """In a built page, the server finds it by its attribute, and puts its own name there."""
    return h.bdi(data_site="name")[name]


def contact_line(text: str, site: SiteIdentity) -> h.Node:
    """Nothing, on a site that has no contact."""
    link = h.a(href=site.contact_url, target="_blank")[h.bdi[site.contact]]
    return site.contact and h.p(".contact-line")[text, " ", link]


def count_badge(count: int) -> h.Node:
    """The space keeps the count apart from the label, for voice control."""
    return count > 0 and [" ", h.span(".count-badge")[count]]


def badged(label: str, count: int) -> str:
    """The name of a control that shows a `count_badge`."""
    return f"{label}: {count}" if count else label


def loading() -> h.Element:
    return h.p(".title.busy")[_("Loading…")]


def button(label: str, press: Press, *, primary: bool = False) -> h.Element:
    return h.button(press.attributes, class_=["button", {"primary": primary}])[label]


def danger_button(label: str, press: Press) -> h.Element:
    """For what cannot be undone, such as resigning or deleting."""
    return h.button(".button.danger", press.attributes)[label]


def link_button(label: str, route: str) -> h.Element:
    return h.a(".button", href=f"#/{route}")[label]


def tool(
    which: Icon,
    label: str,
    press: Press,
    *,
    enabled: bool = True,
    pressed: bool | None = None,
    badge: h.Node = None,
) -> h.Element:
    """A button with an icon above its label."""
    state = None if pressed is None else str(pressed).lower()
    return h.button(".tool", press.attributes, disabled=not enabled, aria_pressed=state)[
        icon(which), h.span[label], badge
    ]


def link_tool(which: Icon, label: str, route: str) -> h.Element:
    return h.a(".tool", href=f"#/{route}")[icon(which), h.span[label]]


def icon_button(
    which: Icon, label: str, press: Press, *, enabled: bool = True, badge: int = 0
) -> h.Element:
    return h.button(
        ".icon-button",
        press.attributes,
        type="button",
        aria_label=badged(label, badge),
        title=label,
        disabled=not enabled,
    )[icon(which), count_badge(badge)]


def choice(
    legend: str, action: ValueAction[T], options: Mapping[T, h.Node], chosen: T
) -> h.Element:
    """A row of buttons of which one is pressed."""
    return h.fieldset(".choice", name=action.name)[
        h.legend[legend],
        h.div[
            (
                h.button(action(value).attributes, aria_pressed=str(value == chosen).lower())[label]
                for value, label in options.items()
            )
        ],
    ]


def card(title: str | None, *content: h.Node) -> h.Element:
    return h.section(".card")[title and h.h2[title], content]


def field(label: str, name: str, *, required: bool = True, **attributes: h.Attribute) -> h.Element:
    return h.label(".field")[
        label, h.input(f"#field-{name}", attributes, name=name, required=required)
    ]


def form(action: FormAction[T], label: str, *fields: h.Node, danger: bool = False) -> h.Element:
    submit = h.button(".button.danger" if danger else ".button.primary")[label]
    return h.form(action.attributes)[fields, submit]


def inline_form(
    action: FormAction[T], label: str, verb: str, **attributes: h.Attribute
) -> h.Element:
    """One field with its button beside it. The field is named after the action."""
    return h.form(".inline", action.attributes)[
        field(label, action.name, required=True, autocomplete="off", **attributes),
        h.button(".button")[verb],
    ]


def copyable(label: str, name: str, text: str) -> h.Element:
    return h.div(".inline", data_field=name)[
        h.label(".field")[label, h.input(id=name, readonly=True, value=text)],
        button(_("Copy"), COPY(name)),
    ]
