local fails = require "helpers.fails"
local tests = {}

function tests.rules_have_defaults_lists_and_tables(t)
  local rules = t.match.rules
  t:equal(tostring(rules.goal), "4")
  t:equal(rules.speed, 1.5)
  t:equal(table.concat(rules.waves, " "), "3 5")
  assert(rules.prices.sword == 2.5 and rules.prices.rare == true)
  fails('unknown key "gaol"; did you mean "goal"?', function() return rules.gaol end)
end

function tests.a_player_is_heard_of_from_join_to_leave(t)
  local said
  function t.match.state.message(player, message) said = player.name .. message.name .. message.data end
  local ada = t:join{ name = "ada", team = "blue", kind = "giant", at = {2, 2}, account = "a1", data = "vip" }
  t:equal(table.concat({ ada.team, ada.body.kind, ada.account, ada.data, ada.score }, " "), "blue giant a1 vip 0")
  assert(t.match:player(ada.id) == ada and t.match.players[1] == ada and ada.body.player == ada)
  t:send(ada, { name = " buys ", data = "a\0b" })
  t:equal(said, "ada buys a\0b")
  t:leave(ada)
  t:equal(table.concat(t.match.state.calls, " "), "start join spawn message leave remove")
  assert(not ada.exists and t.match:player(ada.id) == nil)
  fails("has left", function() return ada.name end)
end

function tests.a_player_can_be_moved_respawned_and_kicked(t)
  local ada = t:join{ team = "red" }
  ada:set_team("blue")
  t:equal(ada.body.team, "blue")
  t:near(ada:spawn{ kind = "giant", at = {3, 3} }.position, {3, 3})
  t.match:remove(ada.body)
  ada:respawn_in(0.5)
  t:equal(t:step_until(function() return ada.body end), 30)
  ada:kick("bye")
  t:step()
  assert(not ada.exists)
end

function tests.timers_take_functions_and_names(t)
  local match = t.match
  local timer = match:every(0.1, "count")
  match:after(0.5, function(given) given:cancel(timer) end)
  t:step(60)
  t:equal(match.values.count, 5)
  fails('unknown function "cuont"; did you mean "count"?', function() match:after(1, "cuont") end)
  fails("after: argument 2 must be a function", function() match:after(1) end)
end

function tests.a_round_ends_for_a_team_a_player_or_nobody(t)
  local match, ada = t.match, t:join{ team = "blue" }
  local function next_round() t:step_until(function() return match.status.phase == "playing" end) end
  next_round()
  match:add_score("red", 2)
  match:add_score(ada, 3)
  match:add_score(nil, 9)
  assert(match.status:score("red") == 2 and match.status.scores.blue == 0 and ada.score == 3)
  match:end_round("red", "goals")
  assert(match.status.winning_team == "red" and match.status.reason == "goals" and not match.status.winning_player)
  next_round()
  match:end_round(ada)
  assert(match.status.winning_player == ada and match.status.winning_team == "blue" and match.status.round == 2)
  next_round()
  function match.state.time_up() match:end_round(nil, "draw") end
  t:step(match.status.ends - match.tick)
  assert(match.status.reason == "draw" and match.status.winning_team == nil)
  fails('unknown team "bleu"; did you mean "blue"?', function() match:add_score("bleu", 1) end)
  fails("must be a whole number, not 0.5", function() match:add_score("red", 0.5) end)
  fails("must be a Player or the name of a team, not a Body", function() match:end_round(ada.body) end)
end

function tests.messages_go_to_all_a_team_or_a_player(t)
  local ada = t:join()
  t.match:send{ name = "all", data = 7 }
  t.match:send("red", { "team" })
  ada:send{ name = "one" }
  t.match:announce("hello")
  local all, team, one = table.unpack(t.messages)
  assert(all.name == "all" and all.data == "7" and not all.team and not all.player)
  assert(team.name == "team" and team.team == "red" and one.player == ada)
  t:equal(t.announcements[1], "hello")
  fails("must be a Message", function() t.match:send("goal", "red") end)
  assert(not t.match:has_sound("boom"))
  fails('unknown sound "boom"', function() t.match:play_sound("boom", {1, 1}) end)
end

function tests.tiles_can_be_read_set_and_cleared(t)
  local match, level = t.match, t.match.level
  assert(level.tick_rate == 60 and level.gravity == vec2(0, 0) and level.bounds.right == 12)
  t:equal(table.concat(level.teams, " ") .. " " .. table.concat(level.buttons, " "), "red blue fire throw")
  assert(level:opponent("red") == "blue" and level:opponent(nil) == nil)
  assert(level:has({8, 2}, "wall") and level:classes(level:cell_at{8.5, 2.5})[1] == "wall")
  assert(match:set_tile{ cell = {1, 1}, tile_class = "wall" })
  assert(level:blocked(level:area_of{1, 1}, "hero"))
  match:clear_tile({ x = 1, y = 1 }, "wall")
  assert(not level:blocked({1, 1, 1, 1}, "hero", "red"))
  fails('"x" must be a whole number, not 1.5', function() level:has({1.5, 1}, "wall") end)
end

function tests.map_objects_have_properties_and_bodies(t)
  local gate = t.match:objects("door")[1]
  assert(gate.id == 7 and gate.name == "gate" and gate.layer == "things" and gate.bounds.x == 11)
  assert(gate.properties.locked == false and math.type(gate.properties.cost) == "integer")
  local door = t.match:body_of(t.match:object(7))
  assert(door.values.open == true and door.object.type == "door")
  assert(t.match:object(8) == nil)
end

function tests.queries_find_bodies_and_tiles(t)
  local match = t.match
  local crate = match:spawn{ kind = "crate", at = {4, 2.5}, tag = 5 }
  local coin = match:spawn{ kind = "coin", at = {5, 2.5} }
  assert(match:tagged(5) == crate and match:body(coin.id) == coin and #match:bodies() == 3)
  assert(#match:overlapping({4.5, 2.5}, 1) == 1 and match:overlapping({0, 0, 6, 6}, { only = "coin" })[1] == coin)
  local hit = match:cast_ray({1, 2.5}, {11, 2.5})
  assert(hit.party == crate and hit.normal == vec2(-1, 0))
  t:near(hit.distance, 2.5, 0.02)
  local wall = match:cast_ray({1, 2.5}, {11, 2.5}, { as = crate }).party
  assert(wall.kind == "wall" and not wall.is_body and wall.cells[1].x == 8 and wall.player == nil)
  match:remove(wall)
  assert(match:cast_ray({6, 2.5}, {11, 2.5}) == nil)
  assert(match.level.bounds:overlaps{ match:free_place("coin", match.level.bounds).x, 1, 0.1, 0.1 })
  fails('unknown kind "cion"; did you mean "coin"?', function() match:bodies("cion") end)
  fails('unknown key "olny"; did you mean "only"?', function() match:overlapping({1, 1}, 1, { olny = "coin" }) end)
end

function tests.mistaken_names_get_a_hint(t)
  local match = t.match
  fails('Match: unknown field "spwan"; did you mean "spawn"?', function() match:spwan{} end)
  fails("call it with a colon", function() match.bodies("hero") end)
  fails("keep it in match.state", function() match.wave_count = 1 end)
  fails("needs named fields", function() match:spawn{ "coin" } end)
  fails('Status: unknown field "pahse"; did you mean "phase"?', function() return match.status.pahse end)
end

return tests
