"""Proofs that passwords were once given on this device, which let it past those who guess."""

from msgspec import Struct

from backend.wire.accounts import DEVICES_MAX
from web.py.storage.saved import Saved, Storage


class _Proofs(Struct, frozen=True):
    """The newest first. They name nobody, so they stay when a person signs out."""

    proofs: tuple[str, ...] = ()


class DeviceProofs:
    def __init__(self, storage: Storage) -> None:
        self._saved = Saved(storage, "caro.proofs", _Proofs)

    def all(self) -> tuple[str, ...]:
        return self._saved.load().proofs

    def add(self, proof: str) -> None:
        others = (each for each in self.all() if each != proof)
        self._saved.save(_Proofs((proof, *others)[:DEVICES_MAX]))
