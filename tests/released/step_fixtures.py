"""Writes a release's fixtures from the release itself, and checks that the committed ones match it."""

from pathlib import Path

import probe_flags
from context import Context
from programs import run
from projects import build_project
from releases import ROOT
from report import passed, require
from step_interface import find_facts, recorded_facts

ARCHIVED = ("examples", "maps", "tests/fixtures/format-1.twrec", "tests/fixtures/format-1.txt")


def facts_of_release(context: Context) -> set[str]:
    viewer_sources = [context.old_source / file for file in context.release.viewer_flag_files]
    return find_facts(context, context.old) | probe_flags.viewer_facts_in(viewer_sources)


def archived_files(root: Path) -> dict[Path, bytes]:
    paths = [path for name in ARCHIVED for path in (root / name, *(root / name).rglob("*"))]
    return {path.relative_to(root): path.read_bytes() for path in paths if path.is_file()}


def write(context: Context) -> None:
    folder = context.release.fixtures
    folder.mkdir(exist_ok=True)
    run("git", "-C", ROOT, "archive", "--output", folder / "files.tar.gz", context.release.commit, *ARCHIVED)
    (folder / "interface.txt").write_text("".join(f"{fact}\n" for fact in sorted(facts_of_release(context))))
    print(f"wrote files.tar.gz and interface.txt in {folder}")


def check(context: Context) -> None:
    released, archived = archived_files(context.old_source), archived_files(context.old_files())
    changed = sorted({str(path) for path, _ in released.items() ^ archived.items()})
    require(not changed, f"files.tar.gz differs from the release in: {', '.join(changed)}")
    passed(f"files.tar.gz has the release's {len(archived)} files")

    found, recorded = facts_of_release(context), recorded_facts(context)
    differences = [f"only in the release: {fact}" for fact in sorted(found - recorded)]
    differences += [f"only in the file: {fact}" for fact in sorted(recorded - found)]
    require(not differences, "\n  ".join(["interface.txt differs from the release:", *differences]))
    passed(f"interface.txt has the release's {len(recorded)} facts")

    build_project(context, context.release.fixtures / "sdk", context.old)
    passed("the programs in sdk/ build against the release")
