"""Finds the subcommands, flags and environment variables of the programs."""

import re
from collections.abc import Iterable
from pathlib import Path

from programs import Install, Process, run

# An entry of --help has its name first, and then its type. Descriptions are indented further.
ENTRY = re.compile(r" {2,10}(?:-\w, *)?(?P<name>(?:--)?[a-z][\w-]*)(?P<details>.*)")
VALUE_TYPE = re.compile(r" \[?(TEXT|U?INT|FLOAT|ENUM)")


def probe(install: Install) -> set[str]:
    facts = command_facts(install.server) | command_facts(install.bot)
    if install.viewer.exists():
        facts |= command_facts(install.viewer)
    return facts


def viewer_facts_in(sources: Iterable[Path]) -> set[str]:
    """The same facts as from --help, as far as the source code shows them."""
    text = "".join(source.read_text() for source in sources)
    facts = set()
    for function, flag in re.findall(r'\.add_(flag|option)[\w:<>]*\(\s*"(--[\w-]+)"', text):
        facts.add(f"flag tilewire-view {flag} takes {'no' if function == 'flag' else 'a'} value")
    return facts


def command_facts(program: Path, *subcommand: str) -> set[str]:
    command = " ".join([program.name, *subcommand])
    facts = set()
    section = ""
    for line in run(program, *subcommand, "--help").splitlines():
        if line.endswith(":") and not line.startswith(" "):
            section = line.lower()
        entry = ENTRY.match(line)
        if entry is None:
            continue
        name, details = entry["name"], entry["details"]
        if section == "subcommands:":
            facts |= {f"command {command} {name}"} | command_facts(program, *subcommand, name)
            continue
        subject = f"flag {command} {name}"
        facts.add(f"{subject} takes {'a' if VALUE_TYPE.match(details) else 'no'} value")
        if "REQUIRED" not in details:
            facts.add(f"{subject} is optional")
        if choices := re.search(r"\{(.*?)\}", details):
            facts |= {f"{subject} can be {choice}" for choice in choices[1].split(",")}
        if variable := re.search(r"\(Env: ?(\w+)\)", details):
            facts.add(f"{subject} is also {variable[1]}")
            if subcommand == ("serve",) and refuses_bad_value(program, variable[1], name):
                facts.add(f"{subject} refuses a bad value in {variable[1]}")
    return facts


def refuses_bad_value(server: Path, variable: str, flag: str) -> bool:
    """The game is missing, so no server starts. The error shows whether the value was refused first."""
    with Process(server, "serve", "missing.toml", variables={variable: "nonsense"}) as process:
        return process.wait() == 2 and (flag in process.err or variable in process.err)
