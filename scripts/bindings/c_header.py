"""Reads the declarations of tilewire.h. It knows only the forms that the header uses, and refuses others."""
import re
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEADER = ROOT / "client-sdk/c/include/tilewire/tilewire.h"


@dataclass(frozen=True)
class Variable:
    """A field or a parameter. Its type has no `const` and no spaces, as in `tw_view**`."""

    type: str
    name: str


@dataclass(frozen=True)
class Function:
    result: str
    parameters: list[Variable]


@dataclass
class Header:
    constants: dict[str, int] = field(default_factory=dict)
    # The names of an enum's values. They count from 0.
    enums: dict[str, list[str]] = field(default_factory=dict)
    structs: dict[str, list[Variable]] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)


def variables(declaration: str) -> list[Variable]:
    """Reads a declaration such as `const char* name` or `float x, y`."""
    found = re.fullmatch(r"(?:const )?(\w+\**) (\w+(?:, \w+)*)", declaration.strip())
    if not found:
        raise ValueError(f"tilewire.h: cannot read the declaration `{declaration.strip()}`")
    return [Variable(found[1], name) for name in found[2].split(", ")]


def add_declaration(header: Header, declaration: str) -> None:
    if found := re.fullmatch(r"typedef enum (\w+) \{ (\w+(?:, \w+)*) \} \1;", declaration):
        header.enums[found[1]] = found[2].split(", ")
    elif found := re.fullmatch(r"typedef struct (\w+) \{ (.*); \} \1;", declaration):
        header.structs[found[1]] = [each for line in found[2].split(";") for each in variables(line)]
    elif found := re.fullmatch(r"TW_API (.*?)\((.*)\);", declaration):
        [function] = variables(found[1])
        parameters = [] if found[2] == "void" else [variables(each)[0] for each in found[2].split(",")]
        header.functions[function.name] = Function(function.type, parameters)
    elif declaration != "typedef struct tw_client tw_client;":
        raise ValueError(f"tilewire.h: cannot read the declaration `{declaration}`")


def parse(text: str) -> Header:
    text = re.sub(r"//.*", "", text)
    header = Header({name: int(value) for name, value in re.findall(r"#define (TW_\w+) (\d+)", text)})
    text = re.sub(r"(?s)#ifdef __cplusplus.*?#endif", "", text)
    text = " ".join(re.sub(r"#(.*\\\n)*.*", "", text).split())
    # To a binding, a union of pointers is one pointer.
    text = re.sub(r"union \{( const \w+\* \w+;)+ \}", "void*", text)
    for declaration in re.findall(r"[^{;]+(?:\{[^}]*\}[^;]*)?;", text):
        add_declaration(header, declaration.strip())
    return header


def read() -> Header:
    return parse(HEADER.read_text(encoding="utf-8"))
