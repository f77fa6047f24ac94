"""Serves a lived-in site from a temporary folder, until it is interrupted."""

import signal
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from tests.backend.clients import PASSWORD
from tests.lived_in.history import lived_in_site


def guide(lived_in):
    url = lived_in.site.server.url
    routes = {
        "A crowded room": f"room/{lived_in.live}",
        "A correspondence game": f"room/{lived_in.by_post}",
        "A deleted opponent": f"room/{lived_in.deserted}",
        "The lobby": "online",
        "My games": "games",
        "Notices": "inbox",
        "The leaderboard": "leaderboard",
        "A profile": f"user/{quote(lived_in.me.name)}",
        "Community puzzles": "community",
        "Reports": "moderation",
        "A reported game": f"moderation/report/{lived_in.report}",
        "The moderators' log": "moderation/log",
    }
    return [
        f"Caro is at {url}/",
        f"Sign in at {url}/#/account with the password: {PASSWORD}",
        f"  a moderator with many games: {lived_in.me.name}",
        f"  their usual opponent: {lived_in.friend.name}",
        f"  warned, muted and renamed: {lived_in.offender.name}",
        f"  banned for a month: {lived_in.banned.name}",
        *(f"{label}: {url}/#/{route}" for label, route in routes.items()),
        "Ctrl+C stops the site and deletes it.",
    ]


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print("Filling the site…", flush=True)
    with (
        suppress(KeyboardInterrupt),
        TemporaryDirectory() as folder,
        lived_in_site(Path(folder) / "data", int(sys.argv[1])) as lived_in,
    ):
        print(*guide(lived_in), sep="\n", flush=True)
        lived_in.site.server.process.wait()
        sys.exit(lived_in.site.server.log)
