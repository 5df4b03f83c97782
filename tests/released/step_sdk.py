"""Builds programs that use the release's public C++ API against today's package, and plays its recording."""

from context import Context
from programs import run
from projects import build_project
from report import passed, require_same_lines


def check(context: Context) -> None:
    built = build_project(context, context.release.fixtures / "sdk", context.today)
    passed("code that uses the release's public headers compiles and links")

    recordings = context.old_files() / "tests/fixtures"
    lines = run(built / "transcribe", recordings / "format-1.twrec").splitlines()
    # The release's own transcript has a line for each contact and each message, which starts with the tick.
    expected = [line.split()[0] for line in (recordings / "format-1.txt").read_text().splitlines()]
    ticks = [line.split()[1] for line in lines if line.startswith(("contact ", "message "))]
    require_same_lines("\n".join(expected), "\n".join(ticks), "the list of the recording's event ticks")
    passed(f"the old recording plays to its end, with all {len(ticks)} contacts and messages")
