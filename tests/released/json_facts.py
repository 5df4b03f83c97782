"""Describes JSON documents as facts: one for each key, with its type."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

TYPE_NAMES = {
    dict: "an object",
    list: "a list",
    str: "a string",
    bool: "a boolean",
    int: "a number",
    float: "a number",
    type(None): "null",
}

# These hold real numbers, even where a run happens to print only whole ones.
REAL_KEYS = {"angle", "from", "impulse", "normal", "point", "position", "seconds", "to", "values", "velocity"}


def walk(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Yields every value inside a document, with a path such as `.players[].name`."""
    if path:
        yield path, value
    if isinstance(value, dict):
        for key, member in value.items():
            yield from walk(member, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from walk(item, f"{path}[]")


def json_facts(source: str, documents: Iterable[Any], words: tuple[str, ...] = ()) -> set[str]:
    """`words` are the paths whose values are fixed words, which are recorded too."""
    facts = set()
    types: dict[str, set[type]] = defaultdict(set)
    for document in documents:
        for path, value in walk(document):
            types[path].add(type(value))
            if path in words:
                facts.add(f'json {source}: {path} can be "{value}"')
    for path, seen in types.items():
        facts |= {f"json {source}: {path} can be {TYPE_NAMES[each]}" for each in seen}
        if int in seen and float not in seen and REAL_KEYS.isdisjoint(path.replace("[]", "").split(".")):
            facts.add(f"json {source}: {path} has no decimal point")
    return facts


def json_line_facts(source: str, lines: list[Any], key: str, words: tuple[str, ...] = ()) -> set[str]:
    """For lines of several kinds, which `key` tells apart."""
    facts = set()
    for kind in {line.get(key) for line in lines}:
        facts |= json_facts(f'{source} "{kind}"', [line for line in lines if line.get(key) == kind], words)
    return facts
