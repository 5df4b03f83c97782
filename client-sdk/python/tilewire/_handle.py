"""Owns a `tw_client`, calls the C API on it, and turns failures into exceptions."""
import ctypes
import os
import threading
import weakref
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, NoReturn, TypeVar

from . import _decode, _library, _native

Result = TypeVar("Result")


def _destroy(lock: AbstractContextManager[object], pointer: int, process: int) -> None:
    # A forked child shares its parent's connection, and must not say goodbye on it.
    if os.getpid() == process:
        with lock:
            _library.load().tw_destroy(pointer)


def _refuse_closed() -> NoReturn:
    raise ValueError("this client or replay has been closed")


class Handle:
    def __init__(self) -> None:
        self.library = _library.load()
        self._pointer: int = self.library.tw_create()
        if not self._pointer:
            raise MemoryError
        self._lock = threading.RLock()
        self._process = os.getpid()
        self._destroy = weakref.finalize(self, _destroy, self._lock, self._pointer, self._process)
        self._in_use = False
        self._closing = False

    @property
    def closed(self) -> bool:
        return self._closing or not self._destroy.alive

    def close(self, last_use: Callable[[], object] | None = None) -> None:
        """Calls `last_use` first, unless the handle is closed already or belongs to the parent process."""
        with self._lock:
            if last_use is not None and not self.closed and os.getpid() == self._process:
                last_use()
            self._closing = True
            # A signal handler may close it in the middle of a use. The end of that use then frees it.
            if not self._in_use:
                self._destroy()

    # As a context manager written in Python, this could be interrupted by Ctrl-C with the lock still held.
    def use(self, action: Callable[[], Result], if_closed: Callable[[], Result] = _refuse_closed) -> Result:
        """Runs the action while no other thread can change or free the library's memory."""
        with self._lock:
            was_in_use = self._in_use
            try:
                self._in_use = True
                return if_closed() if self.closed else action()
            finally:
                self._in_use = was_in_use
                if self._closing:
                    self.close()

    def call(self, function: str, *arguments: object) -> bool:
        """Returns False if a message was not sent. Any other failure is an exception."""
        return self.use(lambda: self._check(getattr(self.library, function)(self._pointer, *arguments)))

    def _check(self, result: int) -> bool:
        if result in (_native.TW_OK, _native.TW_ERROR_NOT_SENT):
            return result == _native.TW_OK
        message = self.library.tw_error(self._pointer).decode(errors="replace")
        raise ValueError(message) if result == _native.TW_ERROR_ARGUMENT else RuntimeError(message)

    def get(self, function: str, *arguments: object, decode: Callable[[Any], Result]) -> Result:
        """Calls a function whose last parameter is its output, and decodes that while it is valid.

        If the output is a pointer, `decode` gets the struct that it points to, or None.
        """
        output = getattr(self.library, function).argtypes[-1]._type_()

        def call_and_decode() -> Result:
            self.call(function, *arguments, ctypes.byref(output))
            if isinstance(output, ctypes._Pointer):
                return decode(output.contents if output else None)
            return decode(output if isinstance(output, ctypes.Structure) else output.value)

        return self.use(call_and_decode)

    def get_array(
        self, function: str, *arguments: object, item_type: _decode.CType, decode: Callable[[Any], Result]
    ) -> tuple[Result, ...]:
        return self.get(function, *arguments, decode=lambda found: _decode.array(found, item_type, decode))
