"""The cache holds the sign-in limits. While Redis is away or refuses writes, each process counts by itself.

Django's backend would fail every sign-in meanwhile, and one that ignores errors would lift the limits.
"""

import time
from typing import Any

import redis
from django.core.cache import caches
from django.core.cache.backends.redis import RedisCache

RETRY_SECONDS = 5


class RedisOrLocalCache(RedisCache):
    _failed_at: float | None = None  # for the process: Django makes an instance for each request

    def _call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        failed_at = RedisOrLocalCache._failed_at
        if failed_at is None or time.monotonic() - failed_at > RETRY_SECONDS:
            try:
                if failed_at is not None:
                    # A full Redis still answers reads, and its old counts would replace those kept here.
                    super().set("writable", True, 1)
                    RedisOrLocalCache._failed_at = None
                return getattr(super(), method)(*args, **kwargs)
            except redis.RedisError:
                RedisOrLocalCache._failed_at = time.monotonic()
        return getattr(caches["local"], method)(*args, **kwargs)

    def add(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("add", *args, **kwargs)

    def get(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("get", *args, **kwargs)

    def set(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("set", *args, **kwargs)

    def incr(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("incr", *args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("delete", *args, **kwargs)
