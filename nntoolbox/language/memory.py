"""Refuse a job that cannot fit in memory, before any of it runs."""

import os

import numpy as np

ALWAYS_FITS = 2**27  # Bytes. Smaller jobs skip the check.


def require_memory(size: float, job: str, remedy: str) -> None:
    """Raise a `MemoryError` that names `job` and `remedy` unless `size` bytes can be had."""
    if size > ALWAYS_FITS and not _fits(size):
        gibibytes = min(size, 1e300) / 2**30  # A whole number can be too large for a float.
        needed = float(f"{gibibytes:.3g}")
        raise MemoryError(
            f"{job} needs about {needed:g} GiB of memory, more than this process can get.\n{remedy}"
        )


def _fits(size: float) -> bool:
    # Linux and macOS promise more memory than there is. Windows, which has no sysconf, does not.
    if hasattr(os, "sysconf") and size > os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"):
        return False
    try:
        np.empty(int(size), np.uint8)  # Touches no page, but meets any address-space limit.
    except MemoryError:
        return False
    return True
