"""For those who play with keys, a screen reader or an input method."""

from web.py.browser import dom

# Safari ends a composition before it sends the Enter that ends it, and marks that with this code.
_INPUT_METHOD_KEY = 229


def ends_composition(event: dom.Event) -> bool:
    """Whether this is an Enter that picks a word in an input method, and must send no form."""
    return bool(event.key == "Enter" and (event.isComposing or event.keyCode == _INPUT_METHOD_KEY))


def focus_screen() -> None:
    """A new screen is read from its start, as a new page would be."""
    if dom.root.hasAttribute("data-started"):
        dom.by_id("screen").focus(preventScroll=True)
