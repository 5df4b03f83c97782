"""Compares `sim --trace` of each shipped game, byte for byte, between the release and today."""

from context import Context
from programs import Process, json_lines
from releases import ROOT
from report import passed, require, require_same_lines

TICKS = 3600  # What tests/trace.sh asks for.


def check(context: Context) -> None:
    for game in context.release.games:
        with (
            Process(ROOT / "tests/trace.sh", context.old.server, game) as old,
            Process(ROOT / "tests/trace.sh", context.today.server, game) as today,
        ):
            trace = old.finish()
            require_same_lines(trace, today.finish(), f"the trace of {game}")
            require_same_lines(old.err, today.err, f"the list of results of {game}")
        lines = json_lines(trace)
        require(lines[-1]["tick"] == TICKS, f"the trace of {game} ends at tick {lines[-1]['tick']}")
        shots = {line["id"] for line in lines if "owner" in line}
        passed(f"{game}: the same {len(trace):,} bytes for {TICKS:,} ticks, with {len(shots)} shots")
