from piccolo.columns import Boolean, ForeignKey, Text

from backend.accounts.tables import PersonRow
from backend.database.rows import CompositeKeyRow, Row


class FollowRow(CompositeKeyRow, tablename="follow", key=("person", "other")):
    """`person` follows `other`."""

    person = Text()
    other = ForeignKey(PersonRow, null=False)


class PrivacyRow(Row, tablename="privacy"):
    """Only those who have changed something have one."""

    person = Text(primary_key=True)
    hide_presence = Boolean()
    limit_challenges = Boolean()
