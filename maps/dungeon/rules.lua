-- The rules of the dungeon: the tasks that lead through a map, fights, things to pick up, and the time of a run.
local bots = require "bots"
local monsters = require "monsters"

---@type Game
local game = { rules = { monster_damage = 1, hero_damage = 1, bot_damage = 0.5 }, on_think = bots.think }

local LAST_MAP = "keep.tmx"
local FULL_HEALTH, POTION_HEALTH = 10, 5
local MOST_SHELLS, SHELLS_IN_A_BOX = 16, 5
local SWORD_DAMAGE, PELLET_DAMAGE = 2, 1
local SHARE_FOR_A_TIME = 0.8 -- A person must play this much of a run to get its time
local GIFTS = { "Sharp sword", "Heavy shot", "Healing kills" }
local GIFT_POWER = 1.5

local function clock(seconds)
  return string.format("%d:%02d", seconds // 60, seconds // 1 % 60)
end

-- A run ------------------------------------------------------------------------------------------------------------

local function run_seconds(match)
  return match.state.run.ticks / match.level.tick_rate
end

local function win(match)
  local run, seconds = match.state.run, run_seconds(match)
  for _, player in ipairs(match.players) do
    local played = run.ticks - (run.joined[player] or 0)
    if not player.bot and played >= SHARE_FOR_A_TIME * run.ticks then
      match:submit_score("times", player, seconds)
      player.saved.wins = (player.saved.wins or 0) + 1
    elseif not player.bot then
      match:announce(player.name .. " joined too late for a time. The next run counts!")
    end
  end
  match:play_sound("victory")
  match:end_round("party", "The queen is slain in " .. clock(seconds))
end

-- A task is a body whose object in the map has a `step`. It is done when the body is gone.
local function follow_tasks(match)
  local tasks = match.state.tasks
  while tasks[1] and not tasks[1].exists do table.remove(tasks, 1) end
  local task = tasks[1]
  if not task then return win(match) end
  if task.kind == "gate" then return match:remove(task) end -- All that comes before it is done.

  local properties = task.object.properties
  if properties.step ~= match.state.step then
    match.state.step, match.values.goal = properties.step, properties.goal
    match:announce(properties.hint)
  end
end

function game.on_start(match)
  local state = match.state
  if not state.colours then state.colours, state.free_colours = {}, { 0, 1, 2, 3 } end -- The hero's four pictures
  if not state.run or state.run.round ~= match.status.round then -- A new run, and not the next map of one.
    state.run = { round = match.status.round, ticks = 0, joined = {}, gifts = {} }
  end
  state.tasks, state.keys, state.awake, state.idle_ticks = {}, 0, {}, {}
  state.step, state.checkpoint, state.free_seat = nil, nil, nil
  for _, body in ipairs(match:bodies()) do
    if body.object and body.object.properties.step then table.insert(state.tasks, body) end
  end
  table.sort(state.tasks, function(a, b) return a.object.properties.step < b.object.properties.step end)
  match:every(monsters.HATCH_SECONDS, monsters.hatch)
end

function game.on_tick(match)
  if match.status.phase ~= "playing" then return end
  match.state.run.ticks = match.state.run.ticks + 1
  match.values.time = clock(run_seconds(match))
  monsters.think(match)
  bots.watch_people(match)
  follow_tasks(match)
end

-- Heroes -----------------------------------------------------------------------------------------------------------

local function offer_gift(match, player)
  player:ask("Take one gift into the keep", GIFTS, function(gift) match.state.run.gifts[player] = gift end)
end

function game.on_map_load(match)
  if match.map ~= LAST_MAP then return end
  for _, player in ipairs(match.players) do offer_gift(match, player) end
end

function game.on_join(match, player)
  match.state.run.joined[player] = match.state.run.ticks
  match.state.colours[player] = table.remove(match.state.free_colours, 1)
  if player.bot then return end
  if player.saved.wins then match:announce(("Welcome back, %s. Wins: %d"):format(player.name, player.saved.wins)) end
  if match.map == LAST_MAP then offer_gift(match, player) end
end

-- When a person takes a bot's seat, or a bot a person's, the one leaves just before the other joins.
function game.on_leave(match, player)
  match.state.free_seat = player.body and player.body.position
  table.insert(match.state.free_colours, 1, match.state.colours[player])
  match.state.colours[player] = nil
end

function game.on_spawn(match, hero)
  local place = match.state.free_seat or match.state.checkpoint
  if place then hero:teleport(place) end
  match.state.free_seat = nil
  hero.values.colour = match.state.colours[hero.player]
end

-- Fights -----------------------------------------------------------------------------------------------------------

local function power(match, player, gift)
  return match.state.run.gifts[player] == gift and GIFT_POWER or 1
end

local function hurt_hero(match, hero, damage)
  match:play_sound("hurt", hero.position)
  if hero:add("health", -damage * match.rules.monster_damage) > 0 then return end
  match:announce(hero.player.name .. " has fallen")
  match:remove(hero)
end

local function hurt_monster(match, monster, player, damage)
  if not (player and player.exists) then return end -- A pellet can outlast its shooter's seat.
  match.state.awake[monster] = true
  if monster.kind == "boss" and monster.part ~= "weakspot" then return match:play_sound("clang", monster.position) end
  damage = damage * (player.bot and match.rules.bot_damage or match.rules.hero_damage)
  if monster:add("health", -damage) > 0 then return end
  match:add_score(player, 1)
  match:add_score("party", 1)
  monsters.kill(match, monster)
  local hero = match.state.run.gifts[player] == "Healing kills" and player.body
  if hero then hero.values.health = math.min(hero.values.health + 1, FULL_HEALTH) end
end

function game.on_ray(match, swing)
  local attacker, target = swing.shooter, swing.hit
  if not (target and target.is_body and target.exists and attacker.exists) then return end
  if target.kind == "hero" then
    hurt_hero(match, target, attacker.values.damage or 1)
  elseif target.team == "monsters" then
    hurt_monster(match, target, attacker.player, SWORD_DAMAGE * power(match, attacker.player, "Sharp sword"))
  end
end

-- Touching things --------------------------------------------------------------------------------------------------

-- Takes a potion or a box of shells, unless the hero has no room for it.
local function refill(match, hero, item, value, amount, most)
  if hero.values[value] >= most then return end
  hero.values[value] = math.min(hero.values[value] + amount, most)
  match:remove(item)
end

-- What happens when a hero touches a body, by its kind.
local touched = {
  potion = function(match, hero, potion) refill(match, hero, potion, "health", POTION_HEALTH, FULL_HEALTH) end,
  shells = function(match, hero, box) refill(match, hero, box, "shells", SHELLS_IN_A_BOX, MOST_SHELLS) end,
  fireball = function(match, hero) hurt_hero(match, hero, 1) end,
  stairs = function(match) match:load_map(LAST_MAP) end,
  key = function(match, hero, key)
    match.state.keys = match.state.keys + 1
    match:announce(hero.player.name .. " has found a key")
    match:remove(key)
  end,
  door = function(match, _, door)
    if match.state.keys == 0 then return end
    match.state.keys = match.state.keys - 1
    match:remove(door)
  end,
}

local function meet(match, body, other)
  if not (body.exists and other.exists) then return end
  if body.kind == "hero" and touched[other.kind] then
    touched[other.kind](match, body, other)
  elseif body.kind == "pellet" then
    hurt_monster(match, other, body.owner, PELLET_DAMAGE * power(match, body.owner, "Heavy shot"))
  elseif body.kind == "plate" and not body.values.pressed and (body.position - other.position):length() < 0.7 then
    body.values.pressed = true
    match:remove(other) -- The crate sinks into the floor.
  end
end

function game.on_contact_begin(match, contact)
  if not contact.b.is_body or match.status.phase ~= "playing" then return end
  meet(match, contact.a, contact.b)
  meet(match, contact.b, contact.a)
end

-- A crate slides to the middle of a plate, or a key is found, while the two already touch.
game.on_contact_update = game.on_contact_begin

function game.on_remove(match, body)
  if body.kind == "door" or body.kind == "gate" then match.state.checkpoint = body.position end
end

return game
