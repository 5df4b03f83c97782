"""Starts servers and their load, and measures the servers."""

import json
import os
import random
import socket
import subprocess
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BIN = ROOT / "build" / "bin"
GAME = """map = "{name}.tmx"
player = "runner"
{extra}
tiles.wall = {{}}
kinds.runner = {{ box = [0.9, 0.9], move = {{ type = "top-down", speed = 6 }} }}
"""

Process = subprocess.Popen[str]
Command = list[Any]


@dataclass
class Sample:
    cpu: float  # Milliseconds a second, over all of the server's threads.
    down: float  # Bytes a second to one client.
    memory: float = 0  # Bytes above the idle server's memory use.
    skipped: float = 0
    prompt: float = 0  # The share of ticks that started within 8 ms, which is under half a period.


@contextmanager
def running(command: Command) -> Iterator[Process]:
    environment = {**os.environ, "NODE_ENV": "production"}
    words = [str(word) for word in command]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, env=environment
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def next_json(process: Process) -> dict[str, Any]:
    for line in process.stdout or []:
        if line.startswith("{"):
            return dict(json.loads(line))
    raise SystemExit(f"{process.args!r} ended without a word")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def cpu_over(process: Process, seconds: int) -> float:
    def nanoseconds() -> int:
        tasks = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
        return sum(int(task.read_text().split()[0]) for task in tasks)

    before, start = nanoseconds(), time.monotonic()
    time.sleep(seconds)
    return (nanoseconds() - before) / 1e6 / (time.monotonic() - start)


def resident(process: Process) -> int:
    return int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def metrics(port: int) -> dict[str, float]:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    lines = opener.open(f"http://127.0.0.1:{port}/metrics").read().decode().splitlines()
    samples = (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
    return {name: float(value) for name, value in samples}


def tilewire(
    game: Path, players: int, seconds: int, flags: Command, rush: int = 0, programs: Path = BIN
) -> Sample:
    """With `rush`, that many more clients join at once while the others are measured."""
    loopback = ["--listen", "127.0.0.1:0", "--admin", "127.0.0.1:0"]
    with running([programs / "tilewire-server", "serve", game, *loopback]) as server:
        ports = next_json(server)
        idle = resident(server)
        bot = [programs / "tilewire-bot", "--connect", ports["address"], "--json", *flags]
        with running([*bot, "--count", players]) as bots:
            while metrics(ports["admin_port"])["tilewire_players"] < players and bots.poll() is None:
                time.sleep(0.2)
            time.sleep(3)
            before = metrics(ports["admin_port"])
            fifty_more = [str(word) for word in [*bot, "--count", 50, "--seconds", 1]]
            rushing = [subprocess.Popen(fifty_more, stdout=subprocess.DEVNULL) for _ in range(rush // 50)]
            cpu = cpu_over(server, seconds)
            after = metrics(ports["admin_port"])
            memory = resident(server) - idle
            bots.terminate()
            figures = next_json(bots)
    if figures["joined"] != players or figures["dropped"] or any(process.wait() for process in rushing):
        raise SystemExit(f"some bots failed: {figures}")

    def gain(name: str) -> float:
        return after[name] - before[name]

    late = "tilewire_tick_lateness_seconds"
    prompt = gain(late + '_bucket{le="0.008"}') / gain(late + "_count")
    return Sample(cpu, figures["down_bytes_per_second"], memory, gain("tilewire_skipped_ticks_total"), prompt)


def peer(server_command: Callable[[int], Command], load: Command, warm_up: int, seconds: int) -> Sample:
    port = free_port()
    with running(server_command(port)) as server:
        next_json(server)
        with running([*load, port, warm_up + seconds + 1]) as bots:
            time.sleep(warm_up)
            return Sample(cpu_over(server, seconds), next_json(bots)["down_bytes_per_second"])


def write_game(folder: Path, name: str, side: int, extra: str) -> Path:
    """A square map that is a fifth wall, in blocks of up to 4 by 4."""
    dice = random.Random(1)
    cells = [[0] * side for _ in range(side)]
    while sum(row.count(1) for row in cells) < side * side / 5:
        x, y = dice.randrange(side), dice.randrange(side)
        width, height = dice.randint(1, 4), dice.randint(1, 4)
        for row in cells[y:y + height]:
            row[x:x + width] = [1] * len(row[x:x + width])
    size = f'width="{side}" height="{side}"'
    data = ",".join(str(cell) for row in cells for cell in row)
    (folder / f"{name}.tmx").write_text(
        f'<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">'
        '<tileset firstgid="1"><tile id="0" type="wall"/></tileset>'
        f'<layer {size}><data encoding="csv">{data}</data></layer></map>'
    )
    (folder / f"{name}.toml").write_text(GAME.format(name=name, extra=extra))
    return folder / f"{name}.toml"
