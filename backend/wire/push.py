"""Web Push."""

from msgspec import Struct


class PushKey(Struct, frozen=True):
    """The `applicationServerKey` to subscribe with, in base64url."""

    key: str


class SubscriptionKeys(Struct, frozen=True):
    p256dh: str
    auth: str


class Subscription(Struct, frozen=True):
    """What `PushSubscription.toJSON()` gives."""

    endpoint: str
    keys: SubscriptionKeys


class PushState(Struct, frozen=True):
    """Whether the server has a subscription for this sign-in."""

    subscribed: bool


class Payload(Struct, frozen=True):
    """`tag` is the notice's, `url` is relative to the site, and `badge` counts waiting games."""

    title: str
    body: str
    tag: str
    url: str
    badge: int
