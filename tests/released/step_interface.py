"""Checks that every flag, JSON key, metric, admin route and protocol field of the release is still there.

The probes run the programs, and describe what they find as facts: one line of text each. The release's facts
are in its fixtures. Today's code must have all of them, and may have more.
"""

from collections import Counter

import probe_commands
import probe_flags
import probe_protocol
import probe_server
from context import Context
from programs import Install
from report import passed, require


def find_facts(context: Context, install: Install) -> set[str]:
    maps = context.old_files() / "maps"
    return (
        probe_flags.probe(install)
        | probe_protocol.probe(install)
        | probe_commands.probe(install, maps)
        | probe_server.probe(install, maps, context.new_folder("server"))
    )


def recorded_facts(context: Context) -> set[str]:
    return set((context.release.fixtures / "interface.txt").read_text().splitlines())


def check(context: Context) -> None:
    wanted = recorded_facts(context)
    if not context.today.viewer.exists():
        print("skipped: the flags of tilewire-view, which this build leaves out")
        wanted = {fact for fact in wanted if not fact.startswith("flag tilewire-view ")}
    missing = sorted(wanted - find_facts(context, context.today))
    require(not missing, "\n  ".join(["this held in the release, and does not today:", *missing]))
    counts = sorted(Counter(fact.split()[0].rstrip(":") for fact in wanted).items())
    passed(f"all {len(wanted)} facts still hold ({', '.join(f'{kind} {count}' for kind, count in counts)})")
