"""Finds and loads libtilewire."""
import ctypes
import functools
import os
import sys
from pathlib import Path

from . import _native

_FILE_NAME = {"win32": "tilewire.dll", "darwin": "libtilewire.dylib"}.get(sys.platform, "libtilewire.so")


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".")]


@functools.cache
def load() -> ctypes.CDLL:
    """Raises `OSError` if the library is missing, is not Tilewire's, or is older than this package."""
    path = os.environ.get("TILEWIRE_LIBRARY") or str(Path(__file__).with_name(_FILE_NAME))
    try:
        library = ctypes.CDLL(path)
        library.tw_version.restype = ctypes.c_char_p
        found = library.tw_version().decode()
        # An older library has shorter structs, and this package would read past their ends.
        if _numbers(found) < _numbers(_native.VERSION):
            raise OSError(f"its version is {found}, and this package needs {_native.VERSION} or later")
        _native.declare_functions(library)
    except (OSError, AttributeError) as failure:
        raise OSError(
            f"cannot load Tilewire's library {path}: {failure}. "
            f"Install the wheel for this platform, or set TILEWIRE_LIBRARY to the path of {_FILE_NAME}"
        ) from failure
    return library


def library_version() -> str:
    """The version of the native library, such as "0.2.0"."""
    version: bytes = load().tw_version()
    return version.decode()
