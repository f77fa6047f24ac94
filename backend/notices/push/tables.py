from piccolo.columns import DoublePrecision, ForeignKey, Integer, Text

from backend.database.rows import Row


class VapidRow(Row, tablename="vapid"):
    """One row. `server_key` is the public key as a browser takes it."""

    id = Integer(primary_key=True)
    private_pem = Text()
    public_pem = Text()
    server_key = Text()


class SubscriptionRow(Row, tablename="subscription"):
    """It is deleted with its session. `service` is the endpoint's origin."""

    id = Text(primary_key=True)
    sign_in = Text()
    person = Text()
    endpoint = Text()
    service = Text()
    p256dh = Text()
    auth = Text()
    language = Text(null=True, default=None)
    at = DoublePrecision()


class GoneRow(Row, tablename="gone_endpoint"):
    """An endpoint that its service has disowned. The browser that holds it may not know."""

    digest = Text(primary_key=True)
    at = DoublePrecision()


class PushRow(Row, tablename="push"):
    """The outbox. A push is deleted with its notice, or with its subscription."""

    id = Text(primary_key=True)
    notice = Text()
    subscription = ForeignKey(SubscriptionRow, null=False)
    due_at = DoublePrecision()
    expires_at = DoublePrecision()
    attempts = Integer()
