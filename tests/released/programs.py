"""Runs the programs of an installed Tilewire. Servers listen on loopback, on ports that the system picks."""

import json
import os
import shlex
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

from report import Failure, require

T = TypeVar("T")
Argument = str | int | Path

# Only a program that hangs takes this long. No check depends on how fast the machine is.
PATIENCE_SECONDS = 120


@dataclass(frozen=True)
class Install:
    """A folder that `cmake --install` has filled."""

    prefix: Path

    @property
    def server(self) -> Path:
        return self.prefix / "bin" / "tilewire-server"

    @property
    def bot(self) -> Path:
        return self.prefix / "bin" / "tilewire-bot"

    @property
    def viewer(self) -> Path:
        return self.prefix / "bin" / "tilewire-view"


class Process:
    """A running program. Leaving its `with` block ends it."""

    def __init__(self, *command: Argument, variables: Mapping[str, Argument] | None = None) -> None:
        words = [str(word) for word in command]
        environment = {name: value for name, value in os.environ.items() if not name.startswith("TILEWIRE_")}
        environment.update({name: str(value) for name, value in (variables or {}).items()})
        self.command = shlex.join(words)
        self._folder = tempfile.TemporaryDirectory()
        folder = Path(self._folder.name)
        self._out, self._err = folder / "out", folder / "err"
        with self._out.open("wb") as out, self._err.open("wb") as err:
            # A working folder of its own, so that the name of a shipped game is never taken for a path.
            self._child = subprocess.Popen(
                words, stdin=subprocess.DEVNULL, stdout=out, stderr=err, env=environment, cwd=folder
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._child.kill()
        self._child.wait()
        self._folder.cleanup()

    @property
    def out(self) -> str:
        return self._out.read_bytes().decode()

    @property
    def err(self) -> str:
        return self._err.read_bytes().decode()

    def terminate(self) -> None:
        self._child.terminate()

    def wait(self, seconds: float = PATIENCE_SECONDS) -> int:
        """Returns the exit status."""
        try:
            return self._child.wait(seconds)
        except subprocess.TimeoutExpired:
            raise Failure(f"this has not ended after {seconds} s: {self._describe()}") from None

    def finish(self, seconds: float = PATIENCE_SECONDS) -> str:
        """Returns the standard output of a program that must succeed."""
        status = self.wait(seconds)
        require(status == 0, f"exit status {status} from: {self._describe()}")
        return self.out

    def wait_for(self, what: str, look: Callable[[], T | None]) -> T:
        """Calls `look` until it finds something. Fails if this program ends first."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            ended = self._child.poll() is not None
            if found := look():
                return found
            if ended or time.monotonic() > deadline:
                raise Failure(f"waited in vain for {what} from: {self._describe()}")
            time.sleep(0.02)

    def _describe(self) -> str:
        return "\n  ".join([self.command, *self.out.splitlines()[-30:], *self.err.splitlines()[-30:]])


class Server(Process):
    """A `serve` or `dev` command, with a fixed seed."""

    def __init__(
        self,
        program: Path,
        *arguments: Argument,
        variables: Mapping[str, Argument] | None = None,
        command: str = "serve",
    ) -> None:
        loopback = ["--listen", "127.0.0.1:0", "--admin", "127.0.0.1:0"]
        super().__init__(program, command, *arguments, *loopback, "--seed", 1, variables=variables)

    @property
    def address(self) -> str:
        return f"127.0.0.1:{self._listening()['port']}"

    @property
    def admin_port(self) -> int:
        return int(self._listening()["admin_port"])

    def _listening(self) -> Any:
        return self.wait_for("the `listening` line", lambda: json_lines(self.out))[0]


def run(*command: Argument, seconds: float = PATIENCE_SECONDS) -> str:
    """Returns the standard output of a program that must succeed."""
    with Process(*command) as process:
        return process.finish(seconds)


def json_lines(text: str) -> list[Any]:
    """Leaves out a last line that is still being written."""
    return [json.loads(line) for line in text.split("\n")[:-1]]


def write_script(file: Path, lines: list[dict[str, Any]]) -> Path:
    """Writes a script for `sim`."""
    file.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return file


# A change for `vary_game` that gives tanks a warning: a tile class that takes no tile.
WARNING_IN_TANKS = {"[tiles.wall]": "[tiles.unused]\n[tiles.wall]"}


def vary_game(game: Path, name: str, changes: Mapping[str, str]) -> Path:
    """Writes a copy of a game file beside it, with some of its text replaced."""
    text = game.read_text()
    for old, new in changes.items():
        require(old in text, f"{game} does not contain: {old}")
        text = text.replace(old, new)
    copy = game.with_name(f"{name}.toml")
    copy.write_text(text)
    return copy
