"""What processes use, with their children."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

import psutil


def _families(parents: Iterable[psutil.Process]) -> Iterator[psutil.Process]:
    for parent in parents:
        yield parent
        yield from parent.children(recursive=True)


def cpu_seconds(parents: Iterable[psutil.Process]) -> float:
    seconds = 0.0
    for process in _families(parents):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4])
    return seconds


def megabytes(parents: Iterable[psutil.Process]) -> float:
    """PSS, which counts a shared page once."""
    size = 0
    for process in _families(parents):
        with suppress(psutil.NoSuchProcess):
            size += process.memory_full_info().pss
    return size / 1e6
