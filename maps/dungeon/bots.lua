-- What a bot does: it fights what is near, keeps up with the people who play, and otherwise does the next task.
local look = require "look"

local bots = {}

local SIGHT, SHOTGUN_RANGE, SWORD_RANGE = 9, 6, 2.6
local LEASH = 18 -- A bot goes back to a person who is further away than this,
local IDLE_SECONDS = 6 -- unless the person has stood still for this long
local LOW_HEALTH = 4
local ELBOW_ROOM = 1.6

function bots.watch_people(match)
  local idle = match.state.idle_ticks
  for _, player in ipairs(match.players) do
    local moves = player.body and player.body.input.move:length() > 0
    if not player.bot then idle[player] = moves and 0 or (idle[player] or 0) + 1 end
  end
end

local function walk(match, hero, point)
  local way = match:way_to(hero, point)
  return way and way.move
end

-- Walks in a circle round a body, to the side of it that is at `angle`.
local function go_round(match, hero, body, angle, radius)
  return walk(match, hero, body.position + look.turn((hero.position - body.position):angle(), angle, 45) * radius)
end

-- Pushes a crate to the nearest free plate: first along x, and then along y.
local function push(match, hero, crate)
  local plate = look.nearest(crate, match:bodies("plate"), function(each) return not each.values.pressed end)
  local left = plate.position - crate.position
  local heading = (math.abs(left.x) > 0.4 and vec2(left.x, 0) or vec2(0, left.y)):unit()
  local to_crate = crate.position - hero.position
  if to_crate:length() < 2.6 and to_crate:unit():dot(heading) > 0.9 then return (to_crate - heading * 0.5):unit() end
  return go_round(match, hero, crate, (-heading):angle(), 2.1)
end

local function choose_move(match, hero, foe)
  local potion = hero.values.health <= LOW_HEALTH and look.nearest(hero, match:bodies("potion"), function(each)
    return look.distance(hero, each) < SIGHT and look.sees(match, hero, each)
  end)
  if potion then return walk(match, hero, potion.position) end
  if foe and foe.kind == "boss" then return go_round(match, hero, foe, foe.angle + 180, 3.8) end
  if foe then return look.distance(hero, foe) > SWORD_RANGE - 0.4 and walk(match, hero, foe.position) or nil end

  local person, distance = look.nearest(hero, match:bodies("hero"), function(other)
    return (match.state.idle_ticks[other.player] or math.huge) < IDLE_SECONDS * match.level.tick_rate
  end)
  if person and distance > LEASH then return walk(match, hero, person.position) end
  local task = match.state.tasks[1]
  if not (task and task.exists) then return nil end
  return task.kind == "crate" and push(match, hero, task) or walk(match, hero, task.position)
end

function bots.think(match, player)
  local hero = player.body
  if not hero then return nil end
  local near = match:overlapping(hero.position, SIGHT, { only = "monster" })
  local foe = look.nearest(hero, near, function(monster) return look.sees(match, hero, monster) end)
  local input = { move = choose_move(match, hero, foe), buttons = {} }
  local friend, distance = look.nearest(hero, match:bodies("hero"), function(other) return other.id < hero.id end)
  if friend and distance < ELBOW_ROOM then -- Heroes pass through each other, and would all walk on one spot.
    input.move = (hero.position - friend.position):unit() * 0.5 + (input.move or {0, 0})
  end
  if not foe then return input end

  input.aim = (foe.kind == "boss" and foe.position - foe.facing * 2 or foe.position) - hero.position
  if foe.kind == "boss" and foe.facing:dot(hero.position - foe.position) > 0 then return input end
  if input.aim:length() < SWORD_RANGE then table.insert(input.buttons, "sword") end
  if input.aim:length() < SHOTGUN_RANGE and foe.values.health > 5 then table.insert(input.buttons, "shotgun") end
  return input
end

return bots
