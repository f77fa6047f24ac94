"""Counts of what waits for the player: in the navigation, the tab's title and the app's icon."""

from web.py.online.home_feed import HomeFeed
from web.py.online.session import Session
from web.py.shell.app import App
from web.py.shell.routes import OnlineStatus


def show_badges(app: App) -> None:
    session, feed = app.shared(Session), app.shared(HomeFeed)

    def status() -> OnlineStatus:
        return OnlineStatus(
            signed_in=bool(session.api.token),
            name=session.me.name if session.me else None,
            challenges=len(feed.home.all_challenges),
            my_moves=sum(f"room/{card.id}" != app.router.address for card in feed.waiting_for_me),
            unread=feed.home.unread,
        )

    def show_count() -> None:
        count = len(feed.waiting_for_me)
        app.document.set_title(f"({count}) {app.site.name}" if count else app.site.name)
        app.device.set_badge(count)

    app.navigation.status = status
    session.on_player.append(show_count)
    feed.on_home.append(show_count)
    show_count()
