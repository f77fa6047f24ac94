import asyncio

from backend.wire.site import SiteIdentity


class Launcher:
    language, app_folder, puzzles_folder = "en", "app", "puzzles"

    def __init__(self, server_address):
        self.server_address, self.archives = server_address, {}
        self.site = SiteIdentity()
        self.first_moves, self.update_checks = [], 0

    def take_first_moves(self):
        moves, self.first_moves = self.first_moves, []
        return moves

    def fetch_update(self):
        self.update_checks += 1
        return asyncio.ensure_future(asyncio.sleep(0))

    async def prompt_install(self):
        return False
