"""Finds the fields and enum values of the installed .proto files, with their numbers."""

import re

from programs import Install


def probe(install: Install) -> set[str]:
    facts = set()
    folder = install.prefix / "share/tilewire/proto"
    for file in folder.rglob("*.proto"):
        facts.add(f"proto file {file.relative_to(folder)}")
        text = re.sub(r"//.*|/\*(?s:.*?)\*/", "", file.read_text())
        scopes: list[str] = []
        for statement, end in re.findall(r"([^{};]*)([{};])", text):
            words = statement.replace("=", " = ").split()
            if end == "{":
                scopes.append(words[1])
            elif end == "}":
                scopes.pop()
            elif words[:1] == ["package"]:
                scopes.append(words[1])
            elif "=" in words and words[0] not in ("syntax", "option"):
                facts.add(f"proto {'.'.join(scopes)}: {' '.join(words)}")
    return facts
