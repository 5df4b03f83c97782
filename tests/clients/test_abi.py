"""Holds libtilewire to its ABI: abi.txt lists what programs may have been compiled against.

Its argument is the library's path. With --record in its place, it adds what is new in tilewire.h to the list.
"""
import ctypes
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path

import c_header
from tilewire import _native

ABI_FILE = Path(__file__).with_name("abi.txt")
# These are inside other structs, or the caller makes room for them, so they can never grow.
FIXED_STRUCTS = ["tw_vec2", "tw_rect", "tw_cell", "tw_cell_range", "tw_string", "tw_array"]
HEADER_TEXT = c_header.HEADER.read_text(encoding="utf-8")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def evaluate(header_text: str, expressions: list[str]) -> dict[str, int]:
    """Asks the C compiler for the value of each expression."""
    prints = "".join(f'printf("%ld\\n", (long)({each}));' for each in expressions)
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder, "main.c"), Path(folder, "main")
        source.write_text(f"{header_text}\n#include <stdio.h>\nint main(void) {{ {prints} }}", "utf-8")
        output_of("cc", source, "-o", program)
        return dict(zip(expressions, map(int, output_of(program).split()), strict=True))


def facts_of(header_text: str) -> Iterator[str]:
    header = c_header.parse(header_text)
    numbers = [*header.constants, *(name for names in header.enums.values() for name in names)]
    numbers += [f"sizeof({name})" for name in (*FIXED_STRUCTS, *header.enums)]
    yield from (f"{name} = {value}" for name, value in evaluate(header_text, numbers).items())

    fields = [(name, field) for name, members in header.structs.items() for field in members]
    offsets = evaluate(header_text, [f"offsetof({name}, {field.name})" for name, field in fields])
    for (name, field), offset in zip(fields, offsets.values(), strict=True):
        yield f"{name}.{field.name} is {field.type} at {offset}"
    for name, function in header.functions.items():
        yield f"{function.result} {name}({', '.join(each.type for each in function.parameters)})"


def recorded_facts() -> list[str]:
    return [line for line in ABI_FILE.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]


def broken_by(header_text: str) -> list[str]:
    return sorted(set(recorded_facts()) - set(facts_of(header_text)))


class Header(unittest.TestCase):
    def test_all_that_was_released_still_holds(self) -> None:
        self.assertEqual(broken_by(HEADER_TEXT), [])

    def test_all_that_is_new_has_been_recorded(self) -> None:
        self.assertEqual(set(facts_of(HEADER_TEXT)) - set(recorded_facts()), set(), "run ./dev bindings")

    def test_the_check_finds_each_kind_of_break(self) -> None:
        for old, new, broken in [
            ("uint32_t carrier;", "uint32_t carrier; uint64_t more;", "tw_body.tag is int64_t at 56"),
            ("float impulse;", "int32_t impulse;", "tw_contact.impulse is float at 44"),
            ("TW_JOINT_HINGE,", "TW_JOINT_GEAR, TW_JOINT_HINGE,", "TW_JOINT_HINGE = 0"),
            ("int32_t x, y;\n}", "int32_t x, y, z;\n}", "sizeof(tw_cell) = 8"),
            ("double elapsed", "float elapsed", "tw_result tw_replay_update(tw_client*, double)"),
        ]:
            self.assertIn(broken, broken_by(HEADER_TEXT.replace(old, new)))
        self.assertEqual(broken_by(HEADER_TEXT.replace("} tw_body;", "float more; } tw_body;")), [])

    def test_a_struct_that_is_passed_in_has_no_padding_at_its_end(self) -> None:
        # Its next field would lie there, and the library could not tell by `size` whether a caller has it.
        structs = c_header.read().structs.items()
        ends = [(name, fields[-1].name) for name, fields in structs if fields[0].name == "size"]
        padding = [f"sizeof({s}) - offsetof({s}, {last}) - sizeof((({s}*)0)->{last})" for s, last in ends]
        self.assertEqual(list(evaluate(HEADER_TEXT, padding).values()), [0, 0, 0])

    def test_ctypes_lays_out_each_struct_as_the_compiler_does(self) -> None:
        sizes = {f"sizeof({name})": ctypes.sizeof(getattr(_native, name)) for name in c_header.read().structs}
        self.assertEqual(evaluate(HEADER_TEXT, list(sizes)), sizes)


class Library(unittest.TestCase):
    def test_it_exports_the_functions_of_the_header_and_nothing_else(self) -> None:
        symbols = output_of("nm", "--dynamic", "--defined-only", "--format=just-symbols", sys.argv[1])
        self.assertEqual(sorted(symbols.split()), sorted(c_header.read().functions))

    def test_it_keeps_its_name_and_needs_only_the_c_library(self) -> None:
        entries = [line.split() for line in output_of("objdump", "-p", sys.argv[1]).splitlines()]
        self.assertIn(["SONAME", "libtilewire.so.0"], entries)
        needed = {entry[1] for entry in entries if entry[:1] == ["NEEDED"] and "ld-linux" not in entry[1]}
        self.assertEqual(needed, {"libc.so.6", "libm.so.6"})


if sys.argv[1] == "--record":
    known = recorded_facts()
    with ABI_FILE.open("a", encoding="utf-8") as file:
        file.writelines(f"{fact}\n" for fact in facts_of(HEADER_TEXT) if fact not in known)
else:
    unittest.main(argv=sys.argv[:1])
