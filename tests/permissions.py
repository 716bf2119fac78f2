"""Making file modes apply to a test that runs as root."""

import ctypes
import os
import sys
from contextlib import contextmanager

import pytest

_CAPABILITY_VERSION_3 = 0x20080522
# CAP_DAC_OVERRIDE and CAP_DAC_READ_SEARCH, which let root bypass a file's mode.
_BYPASS_MASK = 0b110


@contextmanager
def enforce_permissions():
    """In this thread, and those that it starts. A program that it executes regains root's capabilities."""
    if os.geteuid() != 0:
        yield
        return
    if sys.platform != "linux":
        pytest.skip("root bypasses file modes")
    libc = ctypes.CDLL(None, use_errno=True)
    header, capabilities = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0), (ctypes.c_uint32 * 6)()
    assert libc.capget(header, capabilities) == 0
    effective = capabilities[0]
    capabilities[0] &= ~_BYPASS_MASK
    assert libc.capset(header, capabilities) == 0
    try:
        yield
    finally:
        capabilities[0] = effective
        assert libc.capset(header, capabilities) == 0


@contextmanager
def deny_access(path, mode=0):
    """Within the block, `path` has `mode` and the kernel enforces it."""
    original_mode = path.stat().st_mode
    path.chmod(mode)
    try:
        with enforce_permissions():
            yield
    finally:
        path.chmod(original_mode)
