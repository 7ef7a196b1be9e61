"""Many Node APIs have three variants: promise, blocking and callback. A search returns one of them."""

import re
from collections.abc import Sequence

from jacrl.library.leaf import Leaf


def get_api_name(leaf_name: str) -> str:
    """Return the name that an API's variants share: ``fs.rm`` for ``fs.rmSync`` and ``fs/promises.rm``."""
    # timers/promises functions wait, while timers functions schedule a call, so they are different APIs.
    return re.sub(r"(?<!timers)/promises(?=\.)|Sync$", "", leaf_name)


def choose_variant(variants: Sequence[Leaf], query: str = "") -> Leaf:
    """Return the variant that ``query`` requests; by default, the simplest to use in an async function."""
    preference_order = ["promise", "blocking", "callback"]
    if re.search(r"(?i)\bsync(hronous(ly)?)?\b|(?<!non-)\bblocking\b|(?-i:[a-z]Sync\b)", query):
        preference_order.insert(0, "blocking")
    elif re.search(r"(?i)\bcallback", query):
        preference_order.insert(0, "callback")
    return min(variants, key=lambda leaf: preference_order.index(_get_variant_kind(leaf.name)))


def _get_variant_kind(leaf_name: str) -> str:
    return "promise" if "/promises." in leaf_name else "blocking" if leaf_name.endswith("Sync") else "callback"
