#!/usr/bin/env python3
"""Checks the layout that docs/architecture.md describes: includes run one way, and no folder is crowded.

CMake's targets already keep the server and the client apart. This checks the order within each.
"""
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MAX_FILES_IN_A_FOLDER = 24

# A file may include headers from its own folder and from the folders before it in its list.
CORE = [
    "core/include/tilewire", "core/base",
    "core/sim/math", "core/sim/def", "core/sim/tiles", "core/sim/bodies", "core/sim/physics",
    "core/sim/store", "core/sim/contacts", "core/sim/movement", "core/sim/mechanics", "core/sim", "core/lua",
    "core/nav/scene", "core/nav/top_down", "core/nav/platformer", "core/nav",
    "core/net", "core/net/crypto", "core/net/channel", "core/net/codec", "core/net/world",
    "core/net/snapshot",
]
SERVER = [
    "server/include/tilewire", "server/modes",
    "server/content/io", "server/content/shapes", "server/content/config", "server/content/tiled",
    "server/content", "server/content/review", "server/content/game_file", "server/store",
    "server/script/strings", "server/script", "server/match/players", "server/match/storage",
    "server/match/game", "server/match/api", "server/match/replication", "server/match/session",
    "server/match/shard", "server/lobby",
    "server/host/io", "server/host/telemetry", "server/host/http", "server/host/web", "server/host/gateway",
    "server/host/agones", "server/host/admin", "server/host/webrtc",
    "server/host", "server/cli/guess", "server/cli/review", "server/cli",
]
CLIENT = [
    "client-sdk/include/tilewire", "client-sdk/program", "client-sdk/bot",
    "client-sdk/viewer/drawing", "client-sdk/viewer",
    "client-sdk/disk", "client-sdk/view", "client-sdk/replay", "client-sdk/transport", "client-sdk/session",
    "client-sdk", "client-sdk/c", "client-sdk/js/wasm",
]

# Other includes that some folders may not have: (the folders, the includes, the reason).
FORBIDDEN = [
    (r"(?!core/sim/physics$)", r"box2d/", "only core/sim/physics may use Box2D"),
    (r"(?!(core/lua|server/script(/strings)?)$)", r"(lua|lauxlib|lualib)\.h",
     "only the script layers may call Lua"),
    (r"(?!server/store$)", r"sqlite3|libpq", "only server/store may use a database"),
    (r"core/sim", r"tilewire/v1/", "the simulation knows no protocol"),
    (r"core", r"asio|sys/|(thread|fstream|filesystem)$", "the core has no sockets, threads or files"),
    (r"server/(match|lobby)", r"asio|sys/|thread$", "matches and the lobby have no sockets or threads"),
    (r"core/net/(channel|codec|world|snapshot)|client-sdk/(session|view|replay|c)$",
     r"asio|openssl/|sys/|(thread|fstream|filesystem)$|transport/datagram_socket|net/crypto/fingerprint",
     "the client's session must build on any platform"),
    (r"server/host/webrtc", r"asio|thread$|host/io/(clock|udp_socket)",
     "WebRTC's protocols have no socket or clock"),
    (r"client-sdk/c$", r"(sim|net|session|view|replay|transport)/", "the C API rests on the public C++ API"),
    (r"client-sdk/transport", r"(view|replay)/", "a transport only carries bytes"),
]


def includes(file: Path) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
        if found := re.match(r'#include ["<](.+)[">]', line):
            yield number, found[1]


def folder_of(file: Path) -> str:
    return file.parent.relative_to(ROOT).as_posix()


def check_file(file: Path, order: list[str]) -> Iterator[str]:
    folder = folder_of(file)
    top = ROOT / folder.split("/")[0]
    later = order[order.index(folder) + 1:]
    for number, name in includes(file):
        place = f"{file.relative_to(ROOT)}:{number}"
        if (top / name).is_file() and folder_of(top / name) in later:
            yield f"{place}: {folder} may not include {name}, which is in a higher layer"
        for folders, names, reason in FORBIDDEN:
            if re.match(folders, folder) and re.match(names, name):
                yield f"{place}: {folder} may not include {name}: {reason}"


def check_tree(top: str, order: list[str]) -> Iterator[str]:
    files = sorted((ROOT / top).rglob("*.[ch]pp"))
    for folder, count in Counter(map(folder_of, files)).items():
        if folder not in order:
            yield f"{folder}: give this folder its place in the order in scripts/check_layout.py"
        if count > MAX_FILES_IN_A_FOLDER:
            yield f"{folder}: it has {count} source files, so split it. The limit is {MAX_FILES_IN_A_FOLDER}"
    for file in files:
        if folder_of(file) in order:
            yield from check_file(file, order)


def main() -> int:
    findings = [*check_tree("core", CORE), *check_tree("server", SERVER), *check_tree("client-sdk", CLIENT)]
    for finding in findings:
        print(finding, file=sys.stderr)
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
