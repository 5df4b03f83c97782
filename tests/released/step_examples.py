"""Builds the release's examples against today's installed package, and plays them."""

import re
from pathlib import Path

from context import Context
from programs import Process, Server, json_lines, run, vary_game, write_script
from projects import build_project
from report import passed, require


def check(context: Context) -> None:
    files = context.old_files()
    client = build_project(context, files / "examples/client", context.today)
    dash = build_project(context, files / "examples/dash", context.today)
    passed("the old examples build against today's package")

    game = files / "examples/dash/game.toml"
    with (
        Server(context.today.server, files / "maps/sandbox") as sandbox,
        Server(dash / "dash-server", game) as dash_server,
        Process(client / "walker", sandbox.address) as walker,
        Process(dash / "dash-client", dash_server.address) as dash_client,
    ):
        require("I am at" in walker.finish(), f"walker never had a body: {walker.out}")
        passed("walker plays on today's server")
        summary = dash_client.finish().strip()
        require(re.search(r" in [1-9]\d* snapshots", summary), f"dash-client predicted nothing: {summary}")
        passed(f"dash-client plays on dash-server: {summary}")
    check_mode(dash / "dash-server", vary_game(game, "one-coin", {"goal = 10": "goal = 1"}))


def check_mode(server: Path, game: Path) -> None:
    """Puts a player on the coin. No shipped game has a single winner, so only this sees `winning_player`."""
    join = {"tick": 1, "join": 1}
    script = write_script(game.with_suffix(".jsonl"), [join])
    bodies = json_lines(run(server, "sim", game, "--ticks", 300, "--script", script))
    coin = [body["position"] for body in bodies if body.get("kind") == "coin"][0]
    write_script(script, [join, {"tick": 301, "player": 1, "set": {"at": coin}}])
    with Process(server, "sim", game, "--ticks", 310, "--script", script) as process:
        process.finish()
        winners = [(result["winning_player"], result["reason"]) for result in json_lines(process.err)]
    require(winners == [(1, "coins")], f"player 1 should win by coins, but the results are {winners}")
    passed("the old mode ends its round with a winner")
