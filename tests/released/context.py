"""What the steps share. Each part is made when a step first asks for it."""

import tarfile
import tempfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from programs import Install, run
from releases import Release, build_once
from report import require


@dataclass
class Context:
    release: Release
    today_folder: Path  # A CMake build folder, or an install.
    release_folder: Path  # Where the release is built and kept.
    scratch: Path

    @cached_property
    def today(self) -> Install:
        if not (self.today_folder / "CMakeCache.txt").exists():
            install = Install(self.today_folder)
            require(install.server.exists(), f"{self.today_folder} is neither a build nor an install")
            return install
        prefix = self.new_folder("today")
        run("cmake", "--install", self.today_folder, "--prefix", prefix)
        return Install(prefix)

    @cached_property
    def old(self) -> Install:
        return build_once(self.release, self.release_folder)

    @property
    def old_source(self) -> Path:
        return self.old.prefix.with_name("source")

    def old_files(self) -> Path:
        """A fresh copy of the release's examples, maps and recording, from the fixtures."""
        folder = self.new_folder("files")
        with tarfile.open(self.release.fixtures / "files.tar.gz") as archive:
            for member in archive:
                if content := archive.extractfile(member):
                    (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
                    (folder / member.name).write_bytes(content.read())
        return folder

    def new_folder(self, name: str) -> Path:
        return Path(tempfile.mkdtemp(prefix=f"{name}-", dir=self.scratch))
