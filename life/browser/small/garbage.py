"""When to have MicroPython collect its garbage, which it does only between calls from JavaScript.

Each large allocation searches all the garbage so far, and a collection sweeps the whole heap. Left to itself it waits
until the heap is full, and a 256x256 board then steps several times more slowly.
"""

import gc

_WORTH_A_COLLECTION = 0.008  # seconds of work


class _Since:
    seconds = 0.0


def note_work(seconds: float) -> None:
    _Since.seconds += seconds
    if _Since.seconds >= _WORTH_A_COLLECTION:
        _Since.seconds = 0
        gc.collect()
