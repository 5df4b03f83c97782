"""Records each game with the release's server. Today's SDK must read from it what the release's SDK reads."""

from collections import Counter

from context import Context
from programs import Server, run
from projects import build_project
from report import passed, require, require_same_lines

SECONDS = 12  # A seek starts from a whole frame, and the second one comes after 10 s.


def check(context: Context) -> None:
    old_reader, new_reader = (
        build_project(context, context.release.fixtures / "sdk", install, "transcribe") / "transcribe"
        for install in (context.old, context.today)
    )
    for game in context.release.games:
        folder = context.new_folder("recordings")
        with Server(context.old.server, game, "--record", folder) as server:
            flags = ["--count=6", "--brain=play", f"--seconds={SECONDS}"]
            run(context.old.bot, "--connect", server.address, *flags)
            server.terminate()
            server.finish()
        [recording] = folder.glob("*.twrec")
        transcript = run(old_reader, recording)
        counts = Counter(line.split()[0] for line in transcript.splitlines())
        require(counts["body"] and counts["contact"], f"the recording of {game} shows too little: {counts}")
        require_same_lines(transcript, run(new_reader, recording), f"the transcript of {game}")
        passed(f"a new recording of {game} by the old server plays the same, in {counts.total()} lines")
