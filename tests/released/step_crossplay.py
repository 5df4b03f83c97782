"""Plays the release's bots on today's server, and today's bots on the release's server."""

import json
from pathlib import Path
from typing import Any

from context import Context
from programs import Server, run
from report import Failure, passed, require

BOTS = 6
SECONDS = 10
# A server sends 30 a second to each bot. A third of that is left even on a busy machine.
MIN_SNAPSHOTS = BOTS * SECONDS * 10
MAX_MISPREDICTED_PERCENT = 10
# A stall of the machine makes inputs late, which adds corrections. A real difference shows in every attempt.
ATTEMPTS = 3


def check(context: Context) -> None:
    pairs = {
        "old bots on today's server": (context.old.bot, context.today.server),
        "today's bots on the old server": (context.today.bot, context.old.server),
    }
    for pair, (bot, server) in pairs.items():
        for game in context.release.games:
            for transport in ("udp", "tcp"):
                check_match(f"{pair}, {game}, {transport}", bot, server, game, transport)


def check_match(what: str, bot: Path, server: Path, game: str, transport: str) -> None:
    shares = []
    for _ in range(ATTEMPTS):
        figures = play(bot, server, game, transport)
        expectations = {
            "not all have joined": figures["joined"] == BOTS,
            "some were dropped": figures["dropped"] == 0,
            f"not all are on {transport}": figures[transport] == BOTS,
            "too few snapshots have arrived": figures["snapshots"] >= MIN_SNAPSHOTS,
            "no events have arrived": figures["contact_events"] > 0,
        }
        for problem, holds in expectations.items():
            require(holds, f"{what}: {problem}: {figures}")
        shares.append(f"{figures['mispredicted_percent']:.1f}%")
        if figures["mispredicted_percent"] <= MAX_MISPREDICTED_PERCENT:
            passed(f"{what}: {figures['contact_events']} events, {' and then '.join(shares)} corrected")
            return
    raise Failure(f"{what}: over {MAX_MISPREDICTED_PERCENT}% were corrected: {', '.join(shares)}")


def play(bot: Path, server: Path, game: str, transport: str) -> Any:
    with Server(server, game) as serving:
        flags = [f"--transport={transport}", f"--count={BOTS}", f"--seconds={SECONDS}", "--brain=play"]
        return json.loads(run(bot, "--connect", serving.address, "--json", *flags))
