"""The actions of a run."""

from web.py.ui.action_types import PlainAction

START_RUN = PlainAction("start-run")
SKIP = PlainAction("skip")
END_RUN = PlainAction("end-run")
CONFIRM_END_RUN = PlainAction("confirm-end-run")
SHARE_RUN = PlainAction("share-run")
