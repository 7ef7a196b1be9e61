"""A thread-safe LRU cache that computes each value once."""

import threading
from collections.abc import Callable, Hashable

from cachetools import LRUCache


class ResultCache[T]:
    """An LRU cache in which the ``weigh(value)`` of all values sum to at most ``capacity``."""

    def __init__(self, capacity: int, weigh: Callable[[T], int]) -> None:
        self._values: LRUCache[Hashable, T] = LRUCache(capacity, getsizeof=weigh)
        self._pending_keys: set[Hashable] = set()
        self._condition = threading.Condition()
        self.hits = 0

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Return the cached value of ``key``, or call ``compute``. Concurrent callers with that key wait for it.

        Exceptions are not cached. A value that weighs more than ``capacity`` is returned but not stored.
        """
        with self._condition:
            self._condition.wait_for(lambda: key not in self._pending_keys)
            if key in self._values:
                self.hits += 1
                return self._values[key]
            self._pending_keys.add(key)
        try:
            value = compute()
            if self._values.getsizeof(value) <= self._values.maxsize:
                with self._condition:
                    self._values[key] = value
            return value
        finally:
            with self._condition:
                self._pending_keys.remove(key)
                self._condition.notify_all()
