"""A run makes millions of objects and next to no garbage, so collecting takes half its time."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_COLLECTIONS = 5_000_000


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """Where it is in force already, as for another thread, it is left to that one to end."""
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        if thresholds[0] != _OBJECTS_BETWEEN_COLLECTIONS:
            gc.set_threshold(*thresholds)
