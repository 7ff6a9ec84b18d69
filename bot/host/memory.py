"""Make the process give back the memory that one heavy command took."""

import ctypes
import platform

# mallopt's parameters, from glibc's malloc.h.
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8


def keep_lean() -> None:
    """Limit glibc to one heap, which gives freed memory back.

    Left alone, glibc keeps a heap for each thread, each as large as it has ever been.

    Call it before any thread starts.
    """
    if platform.libc_ver()[0] == "glibc":
        for setting in ((_ARENA_MAX, 1), (_MMAP_THRESHOLD, 2**19), (_TRIM_THRESHOLD, 2**21)):
            ctypes.CDLL(None).mallopt(*setting)
