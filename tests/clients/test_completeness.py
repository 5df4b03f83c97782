"""Fails if the C API has a function, a constant, a field or a value of an enum that a binding lacks.

It reads each binding's code, without its comments and its generated declarations.
"""
import os
import re
import unittest
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import c_header
from c_header import ROOT, Header


def plain(name: str) -> str:
    """The form that a name has in common in every language."""
    return re.sub(r"[_-]", "", name).lower()


def names_in(code: str) -> list[str]:
    return [plain(name) for name in re.findall(r"\w+(?:-\w+)?", code)]


def read_declarations(pattern: str) -> list[str]:
    """The top-level declarations of these files."""
    files = [file for file in ROOT.glob(pattern) if not re.search(r"_native|\.g\.|\.d\.", file.name)]
    code = "\n".join(file.read_text(encoding="utf-8") for file in files)
    code = re.sub(r'(?s:""".*?"""|/\*.*?\*/)|(?<!:)//.*|# .*', "", code)
    return re.split(r"\n(?=\w)", code)


def reads_field(declarations: list[str], struct: str, field: str) -> bool:
    """For Python and C#, which name a field of C where they name its struct or the function that gets it."""
    scope = "".join(each for each in declarations if re.search(rf"tw_(get_)?{struct[3:]}\b", each))
    if re.search("_(options|input)$", struct):
        return bool(re.search(rf"\b(given|input|options|to)\.{field}\b|\b{field}={field}\b", scope))
    return bool(re.search(rf"\b(c|from|raw|view)\.@?{field}_?\b", scope))


def decodes_field(declarations: list[str], struct: str, field: str) -> bool:
    """For JavaScript, which has a function for each struct, or reads a small one inside another's."""
    names = JAVASCRIPT_READERS.get(struct, [plain(struct[3:])])
    scope = "".join(each for each in declarations if set(names) & set(names_in(re.split(r"[(:]", each)[0])))
    return plain(field) in names_in(scope)


@dataclass(frozen=True)
class Binding:
    declarations: list[str]
    has_field: Callable[[list[str], str, str], bool]
    # What it has under another name, or has no use for.
    excused: list[str]

    def lacks(self, header: Header) -> list[str]:
        return [name for name in self._missing(header) if name not in self.excused]

    def _missing(self, header: Header) -> Iterator[str]:
        code = "".join(self.declarations)
        names = [*header.functions, *header.constants]
        yield from (name for name in names if not re.search(rf"{name}\b", code))
        for struct, fields in header.structs.items():
            # A `tw_default_` function sets the first field, if that is `size`.
            for field in fields[1:] if fields[0].name == "size" else fields:
                if not self.has_field(self.declarations, struct, field.name):
                    yield f"{struct}.{field.name}"
        yield from (name for name, values in header.enums.items() if not self._has_enum(values))

    def _has_enum(self, values: list[str]) -> bool:
        """Whether one declaration has them all, in order, with or without the prefix that they share."""
        prefix = os.path.commonprefix(values).rpartition("_")[0]
        for declaration in self.declarations:
            names = iter(names_in(declaration))
            if all(any(n in (plain(v), plain(v[len(prefix):])) for n in names) for v in values):
                return True
        return False


EVENTS = ["ray_shot", "message", "tile_changed", "body_removed", "weapon_fired", "value_changed",
          "sound_event", "announcement", "chat_line", "leaderboard_entry", "leaderboard"]
JAVASCRIPT_READERS = {
    **{f"tw_{name}": ["eventcontents"] for name in EVENTS},
    **{f"tw_{name}": ["art"] for name in ("sound", "hud_value", "button_control")},
    **{f"tw_{name}": [name, "tag"] for name in ("body", "party")},
    "tw_client_options": ["writeoptions", "transportof"],
    "tw_link_stats": ["stats"], "tw_animation_frame": ["frame"],
    "tw_input": ["input"], "tw_replay_options": ["openreplay"],
    "tw_array": ["structreader"], "tw_string": ["structreader"],
}

# A result that a binding does not name becomes its general error.
BINDINGS = {
    "Python": Binding(read_declarations("client-sdk/python/tilewire/*.py"), reads_field, ["tw_result"]),
    "C#": Binding(read_declarations("client-sdk/csharp/src/*.cs"), reads_field, [
        "tw_result",
        "tw_replay_options.file",  # .NET reads the file, so that its errors are the usual ones.
    ]),
    "JavaScript": Binding(read_declarations("client-sdk/js/src/*.ts"), decodes_field, [
        "tw_result",
        "tw_version",  # The package's version is in its package.json.
        "TW_MAX_CHAT_BYTES", "TW_MAX_QUERY_CELLS",  # The errors state these limits.
        # A browser has no files, and checks certificates itself.
        "tw_client_options.pin", "tw_client_options.ca_file", "tw_client_options.cache_folder",
        "tw_replay_options.file",
        # These have other names.
        "tw_transport", "tw_string.data", "tw_string.size", "tw_event.as",
        "tw_replay_options.byte_count",
        "tw_connection.ending_reason", "tw_connection.ending_text",
        "tw_picture.flip_diagonal", "tw_picture.flip_x", "tw_picture.flip_y",
    ]),
}


class Completeness(unittest.TestCase):
    def test_each_binding_has_all_of_the_c_api(self) -> None:
        for language, binding in BINDINGS.items():
            with self.subTest(language):
                self.assertEqual(binding.lacks(c_header.read()), [])

    def test_the_check_finds_each_kind_of_addition(self) -> None:
        text = c_header.HEADER.read_text(encoding="utf-8")
        for old, new, lacked in [
            ("TW_API void tw_destroy", "TW_API void tw_pause(void);\nTW_API void tw_destroy", "tw_pause"),
            # Another struct has a field of this name.
            ("} tw_joint;", "float impulse; } tw_joint;", "tw_joint.impulse"),
            ("} tw_body;", "float size; } tw_body;", "tw_body.size"),
            ("} tw_input;", "int64_t tick; } tw_input;", "tw_input.tick"),
            ("} tw_connection;", "uint32_t team; } tw_connection;", "tw_connection.team"),
            ("#define TW_MAX_CHAT", "#define TW_MAX_NAME 9\n#define TW_MAX_CHAT", "TW_MAX_NAME"),
            ("TW_JOINT_WELD", "TW_JOINT_WELD, TW_JOINT_GEAR", "tw_joint_type"),
            ("TW_EVENT_LEADERBOARD ", "TW_EVENT_LEADERBOARD, TW_EVENT_VOTE ", "tw_event_type"),
        ]:
            for language, binding in BINDINGS.items():
                with self.subTest(f"{lacked} in {language}"):
                    self.assertEqual(binding.lacks(c_header.parse(text.replace(old, new))), [lacked])


unittest.main()
