"""Builds a user's CMake project against an installed Tilewire."""

import os
import re
from pathlib import Path

from context import Context
from programs import Install, run
from report import require

BUILD_PATIENCE_SECONDS = 900


def build_project(context: Context, source: Path, install: Install, target: str = "all") -> Path:
    """Returns the folder with the programs."""
    folder = context.new_folder(source.name)
    # Without the second setting, an example that misses the package would build Tilewire from source.
    settings = [f"-DCMAKE_PREFIX_PATH={install.prefix}", "-DCMAKE_REQUIRE_FIND_PACKAGE_tilewire=ON"]
    run("cmake", "-S", source, "-B", folder, "-G", "Ninja", *settings)
    found = re.search(r"^tilewire_DIR:\w+=(.*)$", (folder / "CMakeCache.txt").read_text(), re.M)
    require(
        found and Path(found[1]).is_relative_to(install.prefix),
        f"{source} has found another Tilewire than the one in {install.prefix}",
    )
    jobs = len(os.sched_getaffinity(0))
    run("cmake", "--build", folder, "--parallel", jobs, "--target", target, seconds=BUILD_PATIENCE_SECONDS)
    return folder
