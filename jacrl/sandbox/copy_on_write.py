"""Avoid copy-on-write page faults in the forks of an initialized process."""

import ctypes
import gc
import sys
import types

_IMMORTAL_REFCOUNT = sys.getrefcount(None)


def make_objects_immortal() -> None:
    """Make every live object immortal (PEP 683).

    Using an object writes its reference count, and each page that a fork writes costs a page fault and a copy.
    Immortal objects are never finalized, so use this only for forks that need no orderly shutdown.
    """
    gc.collect()
    visited_ids: set[int] = set()
    pending = gc.get_objects()
    while pending:
        item = pending.pop()
        if id(item) in visited_ids or item is visited_ids or item is pending:
            continue
        visited_ids.add(id(item))
        pending += gc.get_referents(item)
        if type(item) is types.CodeType:
            pending += (item.co_consts, item.co_names)
        elif type(item) is dict:
            pending += item
        ctypes.c_uint32.from_address(id(item)).value = _IMMORTAL_REFCOUNT
