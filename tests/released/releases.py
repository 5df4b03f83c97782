#!/usr/bin/env python3
"""The releases that today's code must stay compatible with, and where their files are.

As a program, it builds the newest one and prints where that is installed.
"""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from programs import Install
from report import Failure

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUILD_FOLDER = ROOT / "build-released"


@dataclass(frozen=True)
class Release:
    name: str
    commit: str
    debian: str  # The version of Debian on which it compiles.
    games: tuple[str, ...]
    viewer_flag_files: tuple[str, ...]  # Its viewer is not built, so the flags are read from these sources.

    @property
    def fixtures(self) -> Path:
        return HERE / "fixtures" / self.name


RELEASES = [
    Release(
        name="0.1",
        commit="e269fc2b291ad2e32edf15c2b2b2470c9658aa68",
        debian="12",
        games=("tanks", "flags", "sandbox"),
        viewer_flag_files=("client-sdk/viewer/main.cpp", "client-sdk/program/join_flags.hpp"),
    ),
]


def build_once(release: Release, folder: Path) -> Install:
    """Builds the release into `folder`, unless an earlier run has done so."""
    if not (folder / "install").is_dir():
        command = [str(HERE / "build_release.sh"), release.commit, release.debian, str(folder)]
        if subprocess.run(command).returncode != 0:
            raise Failure(f"release {release.name} could not be built")
    return Install(folder / "install")


if __name__ == "__main__":
    try:
        print(build_once(RELEASES[-1], BUILD_FOLDER / RELEASES[-1].name).prefix)
    except Failure as failure:
        raise SystemExit(str(failure))
