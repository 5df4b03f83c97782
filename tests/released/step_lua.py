"""Tries the release's bots on today's games in Lua."""

import json
import re
import shutil

from context import Context
from programs import Process, Server, run
from releases import ROOT
from report import passed, require


def check(context: Context) -> None:
    soccer = context.scratch / "soccer"
    shutil.copytree(ROOT / "examples/soccer", soccer)
    with Server(context.today.server, soccer, command="dev") as server:
        flags = ["--count=4", "--seconds=4", "--json"]
        figures = json.loads(run(context.old.bot, "--connect", server.address, *flags))
        require(figures["joined"] == 4 and figures["dropped"] == 0, f"old bots on Lua rules: {figures}")
        passed(f"old bots play rules in Lua: {figures['mispredicted_percent']:.1f}% corrected")
        check_reloading(context, server)

    with (
        Server(context.today.server, ROOT / "tests/browser/games/dash") as server,
        Process(context.old.bot, "--connect", server.address) as bot,
    ):
        require(bot.wait() == 1 and '"dash.lua"' in bot.err, f"an old bot is not refused by name: {bot.err}")
        passed(f"an old bot is refused a controller in Lua: {bot.err.strip()}")


def check_reloading(context: Context, server: Server) -> None:
    rules, game = context.scratch / "soccer/rules.lua", context.scratch / "soccer/game.toml"
    good_rules = rules.read_text()
    with Process(context.old.bot, "--connect", server.address, "--name=stayer") as bot:
        server.wait_for("the join", lambda: "stayer" in server.err)
        for code, logged in [("game.on_tick = error", "match paused"), ("print('mended')", "mended")]:
            rules.write_text(good_rules.replace("return game", f"{code} return game"))
            server.wait_for(logged, lambda: logged in server.err)
        game.write_text(game.read_text().replace("size = [30, 18]", "size = [31, 18]"))
        bot.wait()
        left = r'player left .*name="stayer.*reason="(\w+)"'
        reasons = server.wait_for("the goodbye", lambda: re.findall(left, server.err))
        require(reasons == ["match_ended"], f"an old bot should leave only with its world: {server.err}")
        passed("an old bot stays through a pause and new rules, and is sent away from a new world")
