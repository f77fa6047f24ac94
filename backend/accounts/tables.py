from piccolo.columns import Boolean, DoublePrecision, ForeignKey, Text

from backend.database.rows import CompositeKeyRow, Row


class PersonRow(Row, tablename="person"):
    """A guest has no password. A deleted account keeps its row, with no name.

    `seen_at` is kept up only for guests, and only to the day.

    The `former_name` is one that a moderator took away. It still signs them in, and nobody may take
    it. The `issued_code` is a recovery code from a moderator.
    """

    id = Text(primary_key=True)
    name = Text(null=True, default=None)
    name_key = Text(null=True, default=None)
    password_hash = Text(null=True, default=None)
    recovery_hash = Text(null=True, default=None)
    moderator = Boolean()
    banned = Boolean()
    joined_at = DoublePrecision()
    seen_at = DoublePrecision()
    avatar = Text(null=True, default=None)
    banned_until = DoublePrecision(null=True, default=None)
    muted_until = DoublePrecision(null=True, default=None)
    unseen_sanction = Boolean()
    former_name = Text(null=True, default=None)
    former_key = Text(null=True, default=None)
    issued_code_hash = Text(null=True, default=None)
    issued_code_until = DoublePrecision(null=True, default=None)


class SearchKeyRow(CompositeKeyRow, tablename="search_key", key=("later", "words", "person")):
    """A name from its first word on, or from a `later` one."""

    later = Boolean()
    words = Text()
    person = Text()


class SkeletonRow(CompositeKeyRow, tablename="name_skeleton", key=("skeleton", "person")):
    """What a name looks like. Only names from before this was checked can share one."""

    skeleton = Text()
    person = Text()


class SessionRow(Row, tablename="sign_in"):
    token_hash = Text(primary_key=True)
    person = ForeignKey(PersonRow, null=False)
    at = DoublePrecision()


class HandoverRow(Row, tablename="handover"):
    """It is deleted with its session."""

    code_hash = Text(primary_key=True)
    sign_in = Text()
    expires_at = DoublePrecision()
