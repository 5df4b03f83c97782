"""Finds the JSON that `check` and `sim` print for the release's games, and the commands' exit statuses."""

import json
from pathlib import Path
from typing import Any

from json_facts import json_facts, json_line_facts, walk
from programs import WARNING_IN_TANKS, Argument, Install, Process, json_lines, run, vary_game, write_script


def probe(install: Install, maps: Path) -> set[str]:
    return check_facts(install, maps) | sim_facts(install, maps) | status_facts(install, maps)


def check_facts(install: Install, maps: Path) -> set[str]:
    """Beside the keys it records the values, since an old map must be read as it was."""
    facts = set()
    for kind, pattern in (("GAME", "*/game.toml"), ("MAP", "*/*.tmx")):
        for file in maps.glob(pattern):
            summary = json.loads(run(install.server, "check", file, "--json"))
            facts |= json_facts(f"check {kind}", [summary])
            facts |= {
                f"check {file.relative_to(maps)}: {path} = {json.dumps(value)}"
                for path, value in walk(summary)
                if not isinstance(value, (dict, list)) and path != ".warnings[]"
            }
    game = vary_game(maps / "tanks/game.toml", "warning", WARNING_IN_TANKS)
    warnings = json.loads(run(install.server, "check", game, "--json")).get("warnings")
    return facts | json_facts("check GAME", [{"warnings": warnings}])


def sim_facts(install: Install, maps: Path) -> set[str]:
    """Each scene makes its events happen directly, so that none depends on the exact result of the step."""
    tanks, flags, sandbox = (maps / game / "game.toml" for game in ("tanks", "flags", "sandbox"))
    short_round = {"countdown = 2": "countdown = 0.1", "duration = 300": "duration = 3"}
    rays = {'spawns = "shell", speed = 20': "ray = 100"}
    short_rays = {'spawns = "shell", speed = 20': "ray = 0.01"}
    shoot: list[dict[str, Any]] = [
        {"tick": 1, "join": 1, "name": "ada"},
        {"tick": 1, "player": 1, "buttons": ["fire"]},
        {"tick": 230, "leave": 1},
    ]
    blue_flag, red_flag = (flag_position(install, flags, team) for team in ("blue", "red"))
    capture: list[dict[str, Any]] = [
        {"tick": 1, "join": 1, "team": "red"},
        {"tick": 150, "player": 1, "set": {"at": blue_flag}},
        {"tick": 160, "player": 1, "set": {"at": red_flag}},
    ]
    meet: list[dict[str, Any]] = [
        {"tick": 1, "join": 1, "team": "red"},
        {"tick": 1, "join": 2, "team": "blue"},
        {"tick": 150, "player": 1, "set": {"at": red_flag}},
        {"tick": 150, "player": 2, "set": {"at": red_flag}},
        {"tick": 160, "leave": 2},
    ]
    overlap: list[dict[str, Any]] = [
        {"tick": 1, "tag": tag, "set": {"at": [10, 8], "velocity": [0, 0]}} for tag in (10, 30)
    ]
    overlap.append({"tick": 5, "tag": 30, "remove": True})
    scenes = [
        (vary_game(tanks, "shells", short_round), shoot),
        (vary_game(tanks, "rays", short_round | rays), shoot),
        (vary_game(tanks, "short-rays", short_round | short_rays), shoot),
        (vary_game(flags, "one-capture", {"captures = 3": "captures = 1"}), capture),
        (flags, meet),
        (sandbox, overlap),
    ]
    lines, results = [], []
    for game, script in scenes:
        file = write_script(game.with_suffix(".jsonl"), script)
        options = ["--ticks=240", f"--script={file}", "--trace", "--all-events", "--seed=1"]
        with Process(install.server, "sim", game, *options) as sim:
            lines += json_lines(sim.finish())
            results += json_lines(sim.err)
    facts = json_line_facts("sim", lines, "event", words=(".phase", ".why"))
    return facts | json_line_facts("sim stderr", results, "event", words=(".reason",))


def flag_position(install: Install, game: Path, team: str) -> Any:
    bodies = json_lines(run(install.server, "sim", game, "--ticks", 1))
    return [body["position"] for body in bodies if (body.get("kind"), body.get("team")) == ("flag", team)][0]


def status_facts(install: Install, maps: Path) -> set[str]:
    cases: dict[str, list[Argument]] = {
        "tilewire-server --version": [install.server, "--version"],
        "tilewire-server with an unknown flag": [install.server, "check", maps / "tanks", "--no-such-flag"],
        "tilewire-server check with a missing file": [install.server, "check", "missing.toml"],
        "tilewire-server check --svg": [install.server, "check", maps / "tanks", "--svg", "tanks.svg"],
        "tilewire-bot --version": [install.bot, "--version"],
    }
    facts = set()
    for case, command in cases.items():
        with Process(*command) as process:
            facts.add(f"exit status of {case} is {process.wait()}")
    return facts
