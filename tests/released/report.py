"""How a check passes or fails."""


class Failure(Exception):
    """A check has failed. The message says what is wrong."""


def require(condition: object, problem: str) -> None:
    if not condition:
        raise Failure(problem)


def passed(what: str) -> None:
    print(f"ok: {what}", flush=True)


def require_same_lines(old: str, new: str, what: str) -> None:
    """Fails with the first line in which the release's output and today's differ."""
    old_lines, new_lines = old.split("\n"), new.split("\n")
    for number, (old_line, new_line) in enumerate(zip(old_lines, new_lines), 1):
        require(
            old_line == new_line,
            f"{what} differs at line {number}:\n  release: {old_line}\n  today:   {new_line}",
        )
    require(old == new, f"{what} has {len(old_lines)} lines in the release, and {len(new_lines)} today")
