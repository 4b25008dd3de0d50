"""Counting the slow requests that each account has under way in this process."""

import threading


class TooMany(Exception):
    pass


class UnderWay:
    def __init__(self, most: int) -> None:
        self.most = most
        self._owners: list[object] = []
        self._lock = threading.Lock()

    def begin(self, owner: object) -> None:
        with self._lock:
            if self._owners.count(owner) >= self.most:
                raise TooMany
            self._owners.append(owner)

    def end(self, owner: object) -> None:
        with self._lock:
            self._owners.remove(owner)
