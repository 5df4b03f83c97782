"""Loads the release's games and maps with today's server."""

import json

from context import Context
from programs import Server, json_lines, run, write_script
from report import passed, require

TICKS = 300


def check(context: Context) -> None:
    server, bot = context.today.server, context.today.bot
    maps = context.old_files() / "maps"
    script = write_script(maps / "join.jsonl", [{"tick": 1, "join": 1}])
    for name in context.release.games:
        run(server, "check", name)  # Today's game of the same name is still shipped.
        game = maps / name / "game.toml"
        run(server, "check", game)
        for map_file in game.parent.glob("*.tmx"):
            first_game = map_file.with_suffix(".toml")
            first_game.write_text(run(server, "init", map_file))
            run(server, "check", first_game)

        lines = json_lines(run(server, "sim", game, "--ticks", TICKS, "--script", script))
        require(
            any((line["event"], line["tick"], line.get("player")) == ("state", TICKS, 1) for line in lines),
            f"in the old {name}, the player has no body after {TICKS} ticks of sim",
        )

        with Server(server, game) as serving:
            output = run(bot, "--connect", serving.address, "--count=2", "--seconds=0.5", "--json")
        figures = json.loads(output)
        require((figures["joined"], figures["dropped"]) == (2, 0), f"two bots in the old {name}: {figures}")
        passed(f"the old {name} passes check, init, sim and serve")
