"""What rules and controllers in Lua cost."""

import shutil
import statistics
import subprocess
import time
from pathlib import Path

from measure import BIN, tilewire

LUA_CONTROLLER = """return {
  base = "top-down",
  settings = { dash_speed = 15 },
  slots = { "left" },
  drive = function(body)
    if body.slots.left == 0 and body:pressed("dash") then body.slots.left = 40 end
    if body.slots.left > 30 then body:set_velocity(body.facing * body.settings.dash_speed) end
    body.slots.left = math.max(body.slots.left - 1, 0)
  end,
}"""
LUA_RULES = """return { on_tick = function(match)
  local sum = 0
  for _, player in ipairs(match.players) do
    local body = player.body
    sum = sum + body.position.x + body.velocity:length() + player.score
  end
  match.state.sum = sum
end }"""
ENDLESS_LOOPS = [
    "while true do end",
    "while true do pcall(function() while true do end end) end",
    "while true do match:free_place('runner', match.level.bounds) end",
    "local list = {} while true do list[#list + 1] = {} end",
    "local text = '' while true do text = text .. 'more' end",
]


def lua_variant(arena: Path, folder: Path, rules: str) -> Path:
    """The arena with these rules and a dash in Lua."""
    copy = folder / "lua"
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(arena.parent, copy, ignore=shutil.ignore_patterns("lua"))
    text = arena.read_text().replace('type = "top-down"', 'script = "dash.lua"')
    (copy / arena.name).write_text('mode = "rules.lua"\nbuttons = ["dash"]\n' + text)
    (copy / "dash.lua").write_text(LUA_CONTROLLER)
    (copy / "rules.lua").write_text(rules)
    return copy / arena.name


def report(arena: Path, folder: Path, runs: int, seconds: int) -> None:
    games = [arena, lua_variant(arena, folder, LUA_RULES)]
    pairs = [[tilewire(game, 64, seconds, ["--light"]).cpu for game in games] for _ in range(runs)]
    print(f"\n{'64 players':20}{'plain ms/s':>12}{'Lua ms/s':>10}{'ratio':>7}")
    for plain, scripted in pairs:
        print(f"{'':20}{plain:12.1f}{scripted:10.1f}{scripted / plain:7.2f}")

    def milliseconds(code: str) -> float:
        game = lua_variant(arena, folder, f"return {{ on_tick = function(match) {code} end }}")
        start = time.monotonic()
        subprocess.run([BIN / "tilewire-server", "sim", game, "--ticks", "1"], capture_output=True)
        return (time.monotonic() - start) * 1000

    print("\nMilliseconds until an endless loop has ended its match")
    for code in ENDLESS_LOOPS:
        taken = statistics.median(milliseconds(code) - milliseconds("") for _ in range(runs))
        print(f"{taken:6.0f}  {code}", flush=True)
