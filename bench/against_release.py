"""Today's build beside the newest release: the arena, a full worker, and the workloads with many bodies."""

import json
import random
import statistics
import subprocess
from pathlib import Path

from measure import BIN, ROOT, Sample, free_port, tilewire

VIEW_RANGE = 20


def build_release() -> Path | None:
    """Returns where it is installed. If it cannot be built on this system, that has been printed."""
    built = subprocess.run([ROOT / "tests" / "released" / "releases.py"], stdout=subprocess.PIPE, text=True)
    return Path(built.stdout.splitlines()[-1]) if built.returncode == 0 else None


def pairs(release: Path, arena: Path, players: int, count: int, seconds: int) -> None:
    """Each pair runs in a random order, because the machine's speed drifts."""
    print(f"\n{f'{players} players':16}{'CPU ms/s':>18}{'ratio':>7}{'B/s a client':>18}{'ticks on time':>20}")
    print(f"{'':16}{'release  today':>18}{'':7}{'release  today':>18}{'release   today':>20}")
    results: list[tuple[Sample, Sample]] = []
    for _ in range(count):
        order = random.sample([release / "bin", BIN], 2)
        samples = {each: tilewire(arena, players, seconds, ["--light"], programs=each) for each in order}
        old, new = samples[release / "bin"], samples[BIN]
        results.append((old, new))
        print(
            f"{'':16}{old.cpu:11.1f}{new.cpu:7.1f}{new.cpu / old.cpu:7.2f}{old.down:11.0f}{new.down:7.0f}"
            f"{old.prompt:12.1%}{new.prompt:8.1%}",
            flush=True,
        )
    cpu = statistics.median(new.cpu / old.cpu for old, new in results)
    down = sum(new.down for _, new in results) / sum(old.down for old, _ in results)
    print(f"Today has {cpu:.3f} of the release's CPU in the median pair, and {down:.3f} of its bytes.")


def workloads_for(release: Path) -> Path:
    folder = release.parent / "workloads"
    settings = [f"-DCMAKE_PREFIX_PATH={release}", "-DCMAKE_BUILD_TYPE=Release", "-G", "Ninja"]
    for command in (["-S", ROOT / "bench" / "workloads", "-B", folder, *settings], ["--build", folder]):
        subprocess.run(["cmake", *map(str, command)], stdout=subprocess.DEVNULL, check=True)
    return folder / "tilewire-workloads"


def workloads(release: Path | None, folder: Path, seconds: int) -> None:
    programs = {"release": workloads_for(release)} if release else {}
    programs["today"] = BIN / "tilewire-workloads"

    def run(program: Path, *words: object) -> dict[str, float]:
        command = [str(word) for word in (program, folder, free_port(), seconds, *words)]
        output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        return dict(json.loads(output.splitlines()[-1]))

    columns = f"{'with 300':>10}{'30,000':>9}{'ratio':>8}"
    print(f"\n{'':20}{'tick, microseconds':>27}{'update, microseconds':>27}\n{'':20}{columns}{columns}")
    for kind in ("coin", "crate"):
        for name, program in programs.items():
            few, many = (run(program, kind, count, VIEW_RANGE) for count in (300, 30000))
            times = [(few[key], many[key]) for key in ("tick_us", "update_us")]
            cells = (f"{small:10.0f}{large:9.0f}{large / small:8.1f}" for small, large in times)
            print(f"{f'{kind}s, {name}':20}{''.join(cells)}", flush=True)

    print(f"\n{'':20}{'undrawn':>9}{'95% within':>12}{'worst':>7}{'kB/s':>7}{'tick ms':>9}{'update ms':>11}")
    for workload, count in (("bullets", 0), ("horde", 1000)):
        for name, program in programs.items():
            row = run(program, workload, count)
            print(
                f"{f'{workload}, {name}':20}{row['undrawn']:9.2%}{row['error_95']:12.3f}"
                f"{row['worst_error']:7.2f}{row['down_bytes_per_second'] / 1000:7.1f}"
                f"{row['tick_us'] / 1000:9.1f}{row['update_us'] / 1000:11.1f}",
                flush=True,
            )
