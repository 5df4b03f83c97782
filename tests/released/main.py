#!/usr/bin/env python3
"""Checks that today's code keeps what each release has promised. docs/testing.md describes the steps."""

import argparse
import sys
import tempfile
import traceback
from collections.abc import Callable
from pathlib import Path

import step_crossplay
import step_examples
import step_fixtures
import step_interface
import step_lua
import step_maps
import step_recordings
import step_sdk
import step_traces
from context import Context
from releases import BUILD_FOLDER, RELEASES, ROOT
from report import Failure

STEPS: dict[str, Callable[[Context], None]] = {
    "interface": step_interface.check,
    "maps": step_maps.check,
    "examples": step_examples.check,
    "sdk": step_sdk.check,
    "fixtures": step_fixtures.check,
    "crossplay": step_crossplay.check,
    "lua": step_lua.check,
    "recordings": step_recordings.check,
    "traces": step_traces.check,
    "write-fixtures": step_fixtures.write,
}
QUICK = ["interface", "maps", "examples", "sdk"]  # These need only the fixtures, and not the release itself.
GROUPS = {"quick": QUICK, "full": [*QUICK, "fixtures", "crossplay", "lua", "recordings"]}


def parse_arguments() -> argparse.Namespace:
    names = [*GROUPS, *STEPS]
    parser = argparse.ArgumentParser(prog="./dev test-released", description=__doc__)
    parser.add_argument("steps", nargs="*", metavar="STEP", help=f"{', '.join(names)}. By default full")
    parser.add_argument(
        "--today", type=Path, default=ROOT / "build", help="the build folder, or the install, to check"
    )
    parser.add_argument(
        "--releases", type=Path, default=BUILD_FOLDER, help="where releases are built and kept"
    )
    arguments = parser.parse_intermixed_args()
    for name in arguments.steps:
        if name not in names:
            parser.error(f"there is no step {name}. There are: {', '.join(names)}")
    return arguments


def run_step(step: str, context: Context) -> bool:
    print(f"== release {context.release.name}: {step}", flush=True)
    try:
        STEPS[step](context)
        return True
    except Failure as failure:
        print(f"FAILED: {failure}", flush=True)
    except Exception:
        # For example, a key that a step reads is gone from the JSON. The other steps can still run.
        print(f"FAILED: {traceback.format_exc()}", flush=True)
    return False


def main() -> int:
    arguments = parse_arguments()
    steps = [step for name in arguments.steps or ["full"] for step in GROUPS.get(name, [name])]
    failed = []
    for release in RELEASES:
        with tempfile.TemporaryDirectory(prefix="tilewire-released-") as scratch:
            kept = arguments.releases.resolve() / release.name
            context = Context(release, arguments.today.resolve(), kept, Path(scratch).resolve())
            if not set(steps) <= set(QUICK):
                print(f"Release {release.name} is in {context.old.prefix}", flush=True)
            failed += [f"{step} ({release.name})" for step in steps if not run_step(step, context)]
    print(f"test-released: FAILED: {', '.join(failed)}" if failed else "test-released: passed")
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as failure:
        sys.exit(f"test-released: FAILED: {failure}")
