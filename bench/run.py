#!/usr/bin/env python3
"""Measures Tilewire: beside its last release, beside a bare loop and Colyseus, at scale, and with Lua."""

import argparse
import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import against_release
import lua_cost
from measure import BIN, ROOT, Sample, peer, tilewire, write_game

COLYSEUS = ROOT / "build" / "colyseus"
PARTS = ["arena", "worker", "workloads", "peers", "lua", "horde"]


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
        f"\n{'64 players':20}{'CPU ms/s':>10}{'of bare':>9}{'of Colyseus':>13}"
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}. By default all")
    parser.add_argument("--arena", type=Path, help="a game of 64 runners. By default one is made up")
    parser.add_argument("--runs", type=int, default=3, help="how often each is measured")
    parser.add_argument("--pairs", type=int, default=10, help="the same for the arena, beside the release")
    parser.add_argument("--seconds", type=int, default=10, help="how long each is measured")
    parser.add_argument("--players", type=int, nargs="*", default=[1024], help="the loads for one worker")
    options = parser.parse_args()
    parts = set(options.parts or PARTS)
    if parts - set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    release = against_release.build_release() if parts & {"arena", "worker", "workloads"} else None
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        arena = options.arena or write_game(folder, "arena", 64, "")
        if "arena" in parts and release:
            against_release.pairs(release, arena, 64, options.pairs, options.seconds)
        if "worker" in parts and release:
            for players in options.players:
                against_release.pairs(release, arena, players, options.runs, options.seconds)
        if "workloads" in parts:
            against_release.workloads(release, folder, options.seconds)
        if "peers" in parts:
            usual = compare(arena, folder, options.runs, options.seconds)
            scale(arena, folder, usual, options.players, options.seconds)
        if "lua" in parts:
            lua_cost.report(arena, folder, options.runs, options.seconds)
        if "horde" in parts:
            subprocess.run([BIN / "tilewire-horde"], check=True)


if __name__ == "__main__":
    main()
