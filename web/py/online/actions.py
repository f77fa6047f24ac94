"""The actions that any online screen may offer."""

from web.py.ui.action_types import PlainAction

SIGN_IN = PlainAction("sign-in")
SIGN_OUT = PlainAction("sign-out")
RATING_HELP = PlainAction("rating-help")
