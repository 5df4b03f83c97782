-- Run these with `tilewire-server test dungeon`. Each test gets a new match, with 60 ticks to a second.

---@type Tests
local tests = {}

local SECOND = 60
local FIRST_ROOM = vec2(15, 9) -- No monster comes here

-- Starts a run with Ada and three bots.
local function start(t)
  local ada = t:join{ name = "Ada" }
  t:step_until(function() return t.match.status.phase == "playing" and #t.match.players == 4 end)
  return ada
end

-- Starts a run in which the bots have no bodies.
local function start_alone(t, map)
  local ada = start(t)
  if map then
    t.match:load_map(map)
    t:step(2)
  end
  for _, player in ipairs(t.match.players) do
    if player.bot then
      t.match:remove(player.body)
      player:respawn_in(3600)
    end
  end
  return ada
end

local function remove_all(t, ...)
  for _, kind in ipairs{ ... } do
    for _, body in ipairs(t.match:bodies(kind)) do t.match:remove(body) end
  end
end

local function remove_monsters(t)
  remove_all(t, "spider", "bat", "slime", "eye")
end

local function announced(t, text)
  for _, line in ipairs(t.announcements) do
    if line:find(text, 1, true) then return true end
  end
  return false
end

local function is_over(t)
  return t.match.status.phase == "result"
end

local function win_at_once(t)
  t.match:load_map("keep")
  t:step(2)
  remove_all(t, "nest", "key", "door", "crate", "boss")
  t:step_until(function() return is_over(t) end)
end

-- The best times, as a table from names to seconds.
local function best_times(t)
  local times
  t.match:top("times", 10, function(entries)
    times = {}
    for _, entry in ipairs(entries) do times[entry.name] = entry.score end
  end)
  t:step_until(function() return times end)
  return times
end

-- Plays to the end, and calls `each_tick` on the way.
local function finish(t, each_tick)
  local reached_keep = false
  for _ = 1, 900 * SECOND do
    if is_over(t) then break end
    reached_keep = reached_keep or t.match.map == "keep.tmx"
    each_tick()
    t:step()
  end
  assert(is_over(t), ("the party is stuck in %s at: %s"):format(t.match.map, t.match.values.goal))
  assert(reached_keep, "the way should lead through the keep")
  t:equal(t.match.status.winning_team, "party")
  print(t.match.status.reason)
end

function tests.bots_finish_both_maps_while_the_person_stands_still(t)
  start(t)
  finish(t, function() end)
end

function tests.bots_finish_both_maps_while_the_person_follows(t)
  local ada = start(t)
  finish(t, function()
    local guide = t.match.players[2].body
    t:input(ada, ada.body and guide and t.match:way_to(ada.body, guide.position) or {})
  end)
end

function tests.bots_stay_with_a_person_who_moves(t)
  local ada = start(t)
  for turn = 1, 60 do
    t:input(ada, { move = { turn % 2 * 2 - 1, 0 } })
    t:step(SECOND / 2)
  end
  t:equal(#t.match:bodies("key"), 2)
  t:input(ada, {})
  t:step_until(function() return #t.match:bodies("key") == 1 end, 60 * SECOND)
end

function tests.a_door_needs_a_key(t)
  local ada = start_alone(t)
  remove_monsters(t)
  local door = t.match:bodies("door")[1]
  local function walk_into_the_door()
    ada.body:teleport(door.position - {0, 3})
    t:input(ada, { move = {0, 1} })
    t:step(SECOND)
  end
  walk_into_the_door()
  assert(door.exists, "the door should be locked")
  ada.body:teleport(t.match:bodies("key")[1].position)
  t:step(2)
  t:equal(t.match.values.goal, "Unlock the door")
  walk_into_the_door()
  assert(not door.exists, "the key should open the door")
end

function tests.a_gate_opens_when_every_plate_has_its_crate(t)
  local ada = start_alone(t)
  remove_monsters(t)
  t.match:remove(t.match:bodies("key")[1])
  t.match:remove(t.match:bodies("door")[1])
  local gate, crates = t.match:bodies("gate")[1], t.match:bodies("crate")
  for _, crate in ipairs(crates) do
    assert(gate.exists, "the gate should be shut")
    ada.body:teleport(crate.position + {2, 0})
    t:input(ada, { move = {-1, 0} })
    t:step_until(function() return not crate.exists end)
  end
  t:step(2)
  assert(not gate.exists, "the gate should be open")
end

function tests.bots_get_crates_out_of_the_corners(t)
  start(t)
  remove_monsters(t)
  t.match:remove(t.match:bodies("key")[1])
  t.match:remove(t.match:bodies("door")[1])
  local gate, crates = t.match:bodies("gate")[1], t.match:bodies("crate")
  crates[1]:teleport{32.9, 20.9}
  crates[2]:teleport{53.1, 29.1}
  t:step_until(function() return not gate.exists end, 60 * SECOND)
end

function tests.a_monster_chases_round_a_wall(t)
  local ada = start_alone(t)
  remove_monsters(t)
  ada.body:teleport{31, 9}
  local spider = t.match:spawn{ kind = "spider", at = {34, 3} }
  t:step_until(function() return spider.velocity:length() > 0 end)
  ada.body:teleport{25, 3}
  t:step_until(function() return ada.body.values.health < 10 end)
end

function tests.the_shotgun_needs_shells(t)
  local ada = start_alone(t)
  ada.body:teleport(FIRST_ROOM)
  ada.body.values.shells = 1
  t:input(ada, { aim = {0, 1}, buttons = { "shotgun" } })
  t:step(2)
  t:equal(#t.match:bodies("pellet"), 5)
  t:step(50)
  t:equal(#t.match:bodies("pellet"), 0)
  t.match:spawn{ kind = "shells", at = ada.body.position }
  t:step_until(function() return #t.match:bodies("pellet") > 0 end)
end

function tests.only_the_tail_of_the_boss_is_soft(t)
  local ada = start_alone(t, "keep")
  local boss = t.match:bodies("boss")[1]
  boss:freeze(true)
  local function damage(button, side)
    local before = boss.values.health
    ada.body:teleport(boss.position + boss.facing * side * 3.4)
    t:input(ada, { aim = boss.facing * -side, buttons = { button } })
    t:step(2)
    t:input(ada, {})
    t:step(SECOND)
    return before - boss.values.health
  end
  t:equal(damage("sword", 1), 0)
  t:equal(damage("shotgun", 1), 0)
  t:equal(damage("sword", -1), 2)
  t:equal(damage("shotgun", -1), 5)
  t:answer(ada, 1) -- A sharp sword
  t:equal(damage("sword", -1), 3)
end

function tests.the_third_gift_heals_with_each_kill(t)
  local ada = start_alone(t, "keep")
  t:answer(ada, 3)
  ada.body:teleport{9, 41}
  ada.body.values.health = 5
  local bat = t.match:spawn{ kind = "bat", at = {11, 41} }
  t:input(ada, { aim = {1, 0}, buttons = { "sword" } })
  t:step_until(function() return not bat.exists end)
  t:equal(ada.body.values.health, 6)
end

function tests.a_fallen_hero_returns_at_the_last_open_door(t)
  local ada = start_alone(t)
  remove_monsters(t)
  local door = t.match:bodies("door")[1]
  local doorway = door.position
  t.match:remove(door)
  ada.body.values.health = 1
  t.match:spawn{ kind = "fireball", at = ada.body.position, team = "monsters" }
  t:step_until(function() return not ada.body end)
  t:step_until(function() return ada.body end)
  t:near(ada.body.position, doorway)
end

function tests.a_person_takes_the_place_of_a_bot(t)
  start(t)
  t:step(20 * SECOND)
  local bot = t.match.players[4]
  t:step_until(function() return bot.body end)
  local place, colour = bot.body.position, bot.body.values.colour
  local bob = t:join{ name = "Bob" }
  assert(not bot.exists, "the bot should have left")
  t:near(bob.body.position, place)
  t:equal(bob.body.values.colour, colour)
end

function tests.only_who_played_most_of_a_run_gets_its_time(t)
  local ada = start(t)
  t:step(SECOND)
  t:join{ name = "Bob" }
  t:step(8 * SECOND)
  local cy = t:join{ name = "Cy" }
  t:step(SECOND)
  win_at_once(t)
  local times = best_times(t)
  t:near(times.Ada, 10, 0.2)
  t:equal(times.Bob, times.Ada)
  t:equal(times.Cy, nil)
  t:equal(times["bot 1"], nil)
  assert(announced(t, "Cy joined too late"), "Cy should be told why")
  t:equal(ada.saved.wins, 1)
  t:equal(cy.saved.wins, nil)
end

function tests.the_next_run_starts_afresh_in_the_crypt(t)
  start(t)
  t:step(5 * SECOND)
  t:join{ name = "Bob" }
  win_at_once(t)
  t:step_until(function() return t.match.status.phase == "playing" end, 20 * SECOND)
  t:equal(t.match.map, "crypt.tmx")
  t:step(SECOND)
  win_at_once(t)
  t:near(best_times(t).Bob, 1, 0.2)
end

return tests
