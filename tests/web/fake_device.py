from types import SimpleNamespace

from web.py.browser.device_interface import OfflineCopy


class Device:
    user_agent, time_zone = "Test", "Asia/Vientiane"
    can_share, is_installed, is_online = False, False, True
    has_full_screen, is_full_screen = True, False

    def __init__(self):
        self.saved, self.shared, self.sounds, self.badge = {}, [], [], 0
        self.offline_copy, self.requests_to_persist = OfflineCopy("missing"), 0

    def on_offline_copy(self, handler):
        self._on_offline_copy = handler

    def set_offline_copy(self, state, *, is_new=False):
        self.offline_copy = OfflineCopy(state, is_new)
        self._on_offline_copy()

    def persist_storage(self):
        self.requests_to_persist += 1

    def share(self, text, url):
        self.shared.append((text, url))

    def set_full_screen(self, wanted):
        self.is_full_screen = wanted

    def on_file(self, handler):
        self._on_file = handler

    def drop_file(self, content):
        async def read(most_bytes):
            return content[:most_bytes]

        self._on_file(SimpleNamespace(read=read))

    def save_text(self, name, text):
        self.saved[name] = text

    async def save_png(self, name, svg):
        self.saved[name] = svg

    def set_badge(self, count):
        self.badge = count

    def prepare_sound(self):
        pass

    def play_sound(self, sound, once_for):
        self.sounds.append(sound)
