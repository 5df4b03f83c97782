// Rules in Lua, which may be wrong, and the string patterns that they try on players' text.
#include "fuzz/target.hpp"
#include "match/game/match_state.hpp"
#include "support/lua_game.hpp"

namespace tilewire::test::fuzz {
namespace {

void run_rules(const std::string& input) {
  const std::string keys = "chat = true\nbots = { fill = 2 }\nleaderboards.best = {}";
  match::MatchState state({game_of_files(with_rules(input, keys + hero_game))}, {});
  const PlayerId player = state.join({.name = "ada"});
  for (int tick = 0; tick < 6; ++tick) {
    if (tick == 2) state.deliver(player, {"buy", "sword"});
    if (tick == 3) state.chat(player, "hello", false);
    state.tick();
  }
}

Inputs rules_seeds() {
  return {R"(function game.on_spawn(match, hero)
               local coin = match:spawn{ kind = "coin", at = hero.position + vec2(0.5, 0), tag = 3, angle = 45 }
               local twin = match:spawn{ kind = "hero", at = match:free_place("hero", {0, 0, 9, 9}), team = "red" }
               hero:set_motor(hero:add_joint{ type = "hinge", to = twin, breaks_at = 50 }, { speed = 90, force = 5 })
               twin:add_joint{ type = "rope", to = hero, length = 4 }
               twin:apply_impulse{ 30, 2 } twin:set_spin(7) twin:set_group(-1) twin:steer{ move = {1, 0} }
               match:spawn{ kind = "coin", at = {2, 2} }:attach(twin, {1, 0}, { turns = true })
               match:after(0.05, function() twin:teleport{ 3, 4 } twin:set_type("static") match:remove(twin) end)
             end
             function game.on_contact_begin(match, contact)
               local hero, coin = contact:between("hero", "coin")
               if hero and hero.exists then hero:set("coins", hero:add("coins", 1), "team") match:remove(coin) end
             end
             function game.on_think(match, bot) return bot.body and match:way_to(bot.body, {12, 8}) end)",
          R"(function game.on_join(match, player)
               player.saved.bag = { "torch", [7] = { 1.5, true } }
               player:ask("Which?", { "a", "b" }, print)
               match:submit_score("best", player, 61.25)
               match:top("best", 3, function(entries) match:announce(#entries .. " entries") end)
             end
             function game.on_message(match, player, message)
               match:send("red", message) match:add_score(player, 2) match.values.last = message.data
               player:set_team("blue") player:respawn_in(0.02)
               match:cast_ray({1, 1}, {30, 9}, { as = player.body, only = { "hero" } })
               for _, body in pairs(match:overlapping({12, 8}, 20)) do body:freeze(true) end
             end
             function game.on_chat(match, player, text)
               local list = { 3, 1, 2, table.unpack({ 5, 4 }, 1, 2) }
               table.sort(list, function(a, b) return a > b end)
               local worker = coroutine.wrap(function() coroutine.yield(math.random(1, 6)) end)
               match:end_round(player, ("%s %5.1f"):format(text:rep(3, "-"), worker()))
               return table.concat(list, " ", 1, 4) .. utf8.char(233) .. #string.pack("i4z", 7, text)
             end)"};
}

/// The input's lines are a pattern, a replacement and a text.
void run_pattern(const std::string& input) {
  static const GamePtr searching = game_of_files(with_rules(R"(
    function game.on_admin_message(match, message)
      local first = message.data:find("\n", 1, true) or 0
      local second = message.data:find("\n", first + 1, true) or 0
      local pattern, text = message.data:sub(1, first - 1), message.data:sub(second + 1)
      text:find(pattern, -#text // 2)
      text:match(pattern)
      for _ in text:gmatch(pattern) do end
      text:gsub(pattern, message.data:sub(first + 1, second - 1))
    end)"));
  match::MatchState state({searching}, {});
  state.deliver_from_admin({"search", input});
}

Inputs pattern_seeds() {
  return {"^/(%a+)%s*(.-)$\n%2 %1%%\n/kick ada lovelace", "%f[%w](%w+)()%s?%1\n<%0>\nthe the cat sat sat",
          "%b()[^%]a-f]*%.?\n\nf(a(b)c) [x].", ".-.-.-x\nx\n" + std::string(200, 'a')};
}

}  // namespace

std::vector<Target> rules_targets() {
  return {{"rules", run_rules, rules_seeds}, {"pattern", run_pattern, pattern_seeds}};
}

}  // namespace tilewire::test::fuzz
