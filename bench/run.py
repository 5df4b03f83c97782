#!/usr/bin/env python3
"""Runs Tilewire, the bare loop and a Colyseus room on the arena, and then Tilewire at scale and with Lua."""

import argparse
import json
import os
import random
import shutil
import socket
import statistics
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BIN = ROOT / "build" / "bin"
COLYSEUS = ROOT / "build" / "colyseus"
GAME = """map = "{name}.tmx"
player = "runner"
{extra}
tiles.wall = {{}}
kinds.runner = {{ box = [0.9, 0.9], move = {{ type = "top-down", speed = 6 }} }}
"""

LUA_CONTROLLER = """return {
  base = "top-down",
  settings = { dash_speed = 15 },
  slots = { "left" },
  drive = function(body)
    if body.slots.left == 0 and body:pressed("dash") then body.slots.left = 40 end
    if body.slots.left > 30 then body:set_velocity(body.facing * body.settings.dash_speed) end
    body.slots.left = math.max(body.slots.left - 1, 0)
  end,
}"""
LUA_RULES = """return { on_tick = function(match)
  local sum = 0
  for _, player in ipairs(match.players) do
    local body = player.body
    sum = sum + body.position.x + body.velocity:length() + player.score
  end
  match.state.sum = sum
end }"""
ENDLESS_LOOPS = [
    "while true do end",
    "while true do pcall(function() while true do end end) end",
    "while true do match:free_place('runner', match.level.bounds) end",
    "local list = {} while true do list[#list + 1] = {} end",
    "local text = '' while true do text = text .. 'more' end",
]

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


def tilewire(game: Path, players: int, seconds: int, flags: Command, rush: int = 0) -> Sample:
    """With `rush`, that many more clients join at once while the others are measured."""
    loopback = ["--listen", "127.0.0.1:0", "--admin", "127.0.0.1:0"]
    with running([BIN / "tilewire-server", "serve", game, *loopback]) as server:
        ports = next_json(server)
        idle = resident(server)
        bot = [BIN / "tilewire-bot", "--connect", ports["address"], "--json", *flags]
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


def compare(arena: Path, folder: Path, runs: int, seconds: int) -> Sample:
    shutil.copytree(ROOT / "bench" / "colyseus", COLYSEUS, dirs_exist_ok=True)
    if not (COLYSEUS / "node_modules").exists():
        subprocess.run(["npm", "install", "--no-package-lock", "--silent"], cwd=COLYSEUS, check=True)
    bare, world = BIN / "tilewire-bare", folder / "world.json"
    world.write_bytes(subprocess.check_output([bare, "world", arena]))
    rows: dict[str, Callable[[], Sample]] = {
        "Tilewire": lambda: tilewire(arena, 64, seconds, ["--light"]),
        "Tilewire at 100 ms": lambda: tilewire(arena, 64, seconds, ["--light", "--rtt", 100]),
        "Bare loop": lambda: peer(lambda port: [bare, "serve", arena, port], [bare, "load"], 3, seconds),
        "Colyseus": lambda: peer(
            lambda port: ["node", COLYSEUS / "server.js", port, world],
            ["node", COLYSEUS / "bots.js"],
            10,
            seconds,
        ),
    }
    rounds = [{name: measure() for name, measure in rows.items()} for _ in range(runs)]
    medians = {
        name: Sample(
            statistics.median(r[name].cpu for r in rounds), statistics.median(r[name].down for r in rounds)
        )
        for name in rows
    }
    print(
        f"{'64 players':20}{'CPU ms/s':>10}{'of bare':>9}{'of Colyseus':>13}"
        f"{'kB/s a client':>15}{'of Colyseus':>13}"
    )
    for name, row in medians.items():
        least, rival = medians["Bare loop"], medians["Colyseus"]
        print(
            f"{name:20}{row.cpu:10.1f}{row.cpu / least.cpu:9.2f}{row.cpu / rival.cpu:13.2f}"
            f"{row.down / 1000:15.1f}{row.down / rival.down:13.2f}"
        )
    return medians["Tilewire"]


def scale(arena: Path, folder: Path, usual: Sample, counts: list[int], seconds: int) -> None:
    print(
        f"\n{'One worker':32}{'CPU ms/s':>10}{'a player, of arena':>20}"
        f"{'ticks on time':>15}{'skipped':>9}{'kB a player':>13}",
        flush=True,
    )
    wide = write_game(folder, "wide", 203, "max_players = 640\nview_range = 24")
    cases = [(f"{count} in {count // 64} matches", arena, count, 0) for count in counts]
    cases += [("640 in one match", wide, 640, 0), ("64, while 200 more join", arena, 64, 200)]
    for name, game, players, rush in cases:
        row = tilewire(game, players, seconds, ["--light"], rush)
        each = row.cpu / players / (usual.cpu / 64)
        print(
            f"{name:32}{row.cpu:10.1f}{each:20.2f}{row.prompt:15.2%}{row.skipped:9.0f}"
            f"{row.memory / (players + rush) / 1000:13.0f}",
            flush=True,
        )


def lua_variant(arena: Path, folder: Path, rules: str) -> Path:
    """The arena with these rules and a dash in Lua."""
    copy = folder / "lua"
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(arena.parent, copy, ignore=shutil.ignore_patterns("lua"))
    text = arena.read_text().replace('type = "top-down"', 'script = "dash.lua"')
    (copy / arena.name).write_text('mode = "rules.lua"\nbuttons = ["dash"]\n' + text)
    (copy / "dash.lua").write_text(LUA_CONTROLLER)
    (copy / "rules.lua").write_text(rules)
    return copy / arena.name


def lua(arena: Path, folder: Path, runs: int, seconds: int) -> None:
    games = [arena, lua_variant(arena, folder, LUA_RULES)]
    pairs = [[tilewire(game, 64, seconds, ["--light"]).cpu for game in games] for _ in range(runs)]
    print(f"\n{'64 players':20}{'plain ms/s':>12}{'Lua ms/s':>10}{'ratio':>7}")
    for plain, scripted in pairs:
        print(f"{'':20}{plain:12.1f}{scripted:10.1f}{scripted / plain:7.2f}")

    def milliseconds(code: str) -> float:
        game = lua_variant(arena, folder, f"return {{ on_tick = function(match) {code} end }}")
        start = time.monotonic()
        subprocess.run([BIN / "tilewire-server", "sim", game, "--ticks", "1"], capture_output=True)
        return (time.monotonic() - start) * 1000

    print("\nMilliseconds until an endless loop has ended its match")
    for code in ENDLESS_LOOPS:
        taken = statistics.median(milliseconds(code) - milliseconds("") for _ in range(runs))
        print(f"{taken:6.0f}  {code}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--arena", type=Path, help="a game of 64 runners. By default one is made up")
    parser.add_argument("--runs", type=int, default=3, help="the first table has the median of so many")
    parser.add_argument("--seconds", type=int, default=10, help="how long each is measured")
    parser.add_argument("--players", type=int, nargs="*", default=[1024], help="the loads for one worker")
    parser.add_argument("--only-lua", action="store_true", help="measure only what Lua costs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        arena = options.arena or write_game(folder, "arena", 64, "")
        if not options.only_lua:
            usual = compare(arena, folder, options.runs, options.seconds)
            scale(arena, folder, usual, options.players, options.seconds)
        lua(arena, folder, options.runs, options.seconds)


if __name__ == "__main__":
    main()
