// Controllers and vetoes in Lua, which a client runs from any server that it joins.
#include "fuzz/target.hpp"
#include "sim/server_world.hpp"
#include "support/lua_game.hpp"

namespace tilewire::test::fuzz {
namespace {

/// The script is put into a world as a server could send it. It is a veto if it starts with "--veto".
void run_step_script(const std::string& input) {
  static const GamePtr plain =
      game_of(replaced(hero_game, "size = [24, 16]", "gravity = [0, 9]") + "tiles.wall = {}",
              {"......", "......", ".#..#.", "######"});
  sim::WorldDef def = plain->def();
  def.scripts = {{"input.lua", input}};
  const sim::KindIndex hero = def.kind_named("hero");
  def.kinds[hero].filter.team_group = false;
  def.kinds[hero].values = {{"health", 3.0}, {"name", "ada"}, {"ghost", 1.0}};
  def.kinds[hero].booleans = {"ghost"};
  (input.starts_with("--veto") ? def.kinds[hero].veto_script : def.kinds[hero].move->script) = 0;

  sim::ServerWorld world(std::make_shared<const sim::CompiledWorld>(std::move(def), Extensions{}));
  for (const float x : {2.5F, 3.4F}) {
    const BodyId id = world.spawn(sim::BodyProperties::of(world.def(), hero), {.position = {x, 2.4F}});
    sim::Command command = sim::Command::from({.move = {3 - x, 0}, .aim = {1, 1}, .buttons = 1});
    command.pressed = command.held;
    world.set_command(id, command);
  }
  for (int tick = 0; tick < 4; ++tick) {
    world.step();
    if (const std::optional<std::string>& error = world.store().script_error()) throw Error(*error);
  }
}

Inputs step_script_seeds() {
  return {lua_dash(),
          "--veto\nreturn function(a, b, n) return a.values.ghost and b.bounds:overlaps(a.bounds) and n.x > "
          "0 end",
          R"(local list, set = {3, 1, 2}, {[true] = 1, [1.5] = 2, x = 3, [{}] = 4}
             return { slots = {"a", "b"}, settings = { n = 1, s = "s", f = false }, drive = function(body, ...)
               table.sort(list, function(a, b) return a > b end)
               table.insert(list, 1, table.remove(table.move(list, 1, 2, 3), 2))
               for key, value in pairs(set) do body.slots.a = value .. "" == type(key) and 1 or #list // 2 end
               local ok = pcall(error, select("#", table.unpack(table.pack(...))))
               local ground <const> = body:ground(1) or { normal = direction(math.sin(body.dt) ^ 2) }
               if ok or body:blocked{0, 0, 2, 2} or body.input.buttons.dash then goto done end
               body:face((-ground.normal + body.gravity / 2 - vec2(1, body:number("health"))):unit():angle())
               ::done:: body:set_velocity{ x = body.settings.n << 2, y = body.bounds.centre:dot(body.cell_size) }
             end })"};
}

}  // namespace

Target lua_target() { return {"lua", run_step_script, step_script_seeds}; }

}  // namespace tilewire::test::fuzz
