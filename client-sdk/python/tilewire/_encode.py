"""Checks the caller's arguments, and turns them into C values. ctypes alone would cut some without a word."""
import numbers
import operator
import os
from collections.abc import Iterable, Sequence
from typing import TypeVar

from . import _native

Item = TypeVar("Item")
FilePath = str | os.PathLike[str]


def _wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def instance(name: str, value: Item, wanted: type[Item]) -> Item:
    if not isinstance(value, wanted):
        raise _wrong_type(name, f"a {wanted.__name__}", value)
    return value


def text(name: str, value: str) -> bytes:
    if "\0" in instance(name, value, str):
        raise ValueError(f"{name} must not contain a null character")
    return value.encode()


def path(name: str, value: FilePath) -> bytes:
    if not isinstance(value, str | os.PathLike):
        raise _wrong_type(name, "a path", value)
    encoded = os.fsencode(value)
    if b"\0" in encoded:
        raise ValueError(f"{name} must not contain a null character")
    return encoded


def data(name: str, value: str | bytes | bytearray | memoryview) -> bytes:
    if not isinstance(value, str | bytes | bytearray | memoryview):
        raise _wrong_type(name, "a str or bytes", value)
    return value.encode() if isinstance(value, str) else bytes(value)


def real(name: str, value: object) -> float:
    if not isinstance(value, numbers.Real):
        raise _wrong_type(name, "a number", value)
    return float(value)


def _integer(name: str, value: int, least: int, most: int) -> int:
    try:
        whole = operator.index(value)
    except TypeError:
        raise _wrong_type(name, "an integer", value) from None
    if not least <= whole <= most:
        raise ValueError(f"{name} must be from {least} to {most}")
    return whole


def int32(name: str, value: int) -> int:
    return _integer(name, value, -(2**31), 2**31 - 1)


def uint32(name: str, value: int) -> int:
    return _integer(name, value, 0, 2**32 - 1)


def uint64(name: str, value: int) -> int:
    return _integer(name, value, 0, 2**64 - 1)


def _items(name: str, value: Iterable[Item], count: int) -> list[Item]:
    if not isinstance(value, Iterable):
        raise _wrong_type(name, f"a sequence of {count} items", value)
    items = list(value)
    if len(items) != count:
        raise ValueError(f"{name} must have {count} items, not {len(items)}")
    return items


def vec2(name: str, value: Sequence[float]) -> _native.tw_vec2:
    return _native.tw_vec2(*(real(f"each item of {name}", each) for each in _items(name, value, 2)))


def rect(name: str, value: Sequence[float]) -> _native.tw_rect:
    return _native.tw_rect(*(real(f"each item of {name}", each) for each in _items(name, value, 4)))


def cell(name: str, value: Sequence[int]) -> tuple[int, int]:
    x, y = (int32(f"each item of {name}", each) for each in _items(name, value, 2))
    return x, y


def cell_range(name: str, value: Sequence[Sequence[int]]) -> _native.tw_cell_range:
    return _native.tw_cell_range(*(cell(f"a cell of {name}", each) for each in _items(name, value, 2)))
