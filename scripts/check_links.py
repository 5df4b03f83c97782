#!/usr/bin/env python3
"""check_links.py FILE...: checks each relative link and anchor in these Markdown files.

It also checks that the manual's index lists every page.
"""
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

INDEX = Path(__file__).resolve().parent.parent / "docs/README.md"


def prose(page: Path) -> str:
    """The page without its blocks of code. Every line keeps its number."""
    text = page.read_text(encoding="utf-8")
    return re.sub(r"^ *```.*?^ *```", lambda block: "\n" * block[0].count("\n"), text, flags=re.M | re.S)


def anchors(page: Path) -> set[str]:
    """The anchors that GitHub gives to the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    names = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {f"{name}-{nth}" if nth else name for name, count in names.items() for nth in range(count)}


def links(page: Path) -> Iterator[tuple[int, Path, str]]:
    """The line, the file and the anchor of each relative link."""
    for number, line in enumerate(prose(page).splitlines(), 1):
        for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`]*`", "", line)):
            yield number, (page.parent / path if path else page).resolve(), anchor


def check_page(page: Path) -> Iterator[str]:
    for number, target, anchor in links(page):
        if not target.exists():
            yield f"{page}:{number}: there is no {target}"
        elif anchor and (target.suffix != ".md" or anchor not in anchors(target)):
            yield f"{page}:{number}: {target.name} has no heading for #{anchor}"


def check_index() -> Iterator[str]:
    listed = {INDEX, *(target for _, target, _ in links(INDEX))}
    for page in sorted(set(INDEX.parent.glob("*.md")) - listed):
        yield f"docs/README.md: list {page.name} here"


def main() -> int:
    findings = [finding for name in sys.argv[1:] for finding in check_page(Path(name))] + list(check_index())
    for finding in findings:
        print(finding, file=sys.stderr)
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
