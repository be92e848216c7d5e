"""Lets `ps` and /proc show a forked process by its own command and environment, not by its parent's. Linux only."""

import ctypes
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

_PR_SET_MM, _PR_SET_MM_MAP = 35, 14
# In /proc/self/stat, counted from 1: the start and end of the code and of the data, the heap's start and the stack's.
_LAYOUT_FIELDS = (26, 27, 45, 46, 47, 28)
_SAME_PROGRAM = 0xFFFF_FFFF

_shown: list[object] = []  # the kernel reads these for as long as the process lives


class _MemoryMap(ctypes.Structure):
    """The kernel's prctl_mm_map."""

    _fields_ = (
        ("addresses", ctypes.c_uint64 * 11),
        ("auxv", ctypes.c_void_p),
        ("auxv_size", ctypes.c_uint32),
        ("exe_fd", ctypes.c_uint32),
    )


def show(command: Sequence[str], environment: Mapping[str, str]) -> None:
    """Does nothing on a kernel that does not allow it."""
    arguments = _joined(command)
    text = ctypes.create_string_buffer(arguments + _joined(f"{name}={value}" for name, value in environment.items()))
    _shown.append(text)
    start = ctypes.addressof(text)
    middle, end = start + len(arguments), start + len(text) - 1
    from_third = Path("/proc/self/stat").read_text().rpartition(")")[2].split()
    *code_data_and_heap, stack = (int(from_third[field - 3]) for field in _LAYOUT_FIELDS)
    libc = ctypes.CDLL(None)
    libc.sbrk.restype = ctypes.c_void_p
    wanted = _MemoryMap(exe_fd=_SAME_PROGRAM)
    sizes = (ctypes.c_ulong(_PR_SET_MM_MAP), ctypes.byref(wanted), ctypes.c_ulong(ctypes.sizeof(wanted)))
    prctl, unused = libc.prctl, ctypes.c_ulong(0)
    # The call sets the heap's end too, so that is read last.
    wanted.addresses[:] = [*code_data_and_heap, libc.sbrk(unused), stack, start, middle, middle, end]
    prctl(_PR_SET_MM, *sizes, unused)


def _joined(texts: Iterable[str]) -> bytes:
    return b"".join(os.fsencode(text) + b"\0" for text in texts)
