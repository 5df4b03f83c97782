-- What monsters do. Each sleeps until it sees a hero, and then chases the nearest one round the walls.
local look = require "look"

local monsters = { HATCH_SECONDS = 3 }

local SIGHT = 13
local MOST_AWAKE = 14 -- Nothing hatches while this many monsters are awake
local BOSS_TURN, FURIOUS_TURN = 0.9, 1.4 -- Degrees in a tick. She is slow enough for one hero to run round her
local FURIOUS_BELOW = 160 -- The boss's health
local SHELLS_CHANCE, POTION_CHANCE = 0.25, 0.12

local function chase(match, monster, hero, distance)
  local way = match:way_to(monster, hero.position)
  local input = { move = way and way.move, aim = hero.position - monster.position, buttons = {} }
  if distance < monster:number("bites") then table.insert(input.buttons, "sword") end
  if distance < monster:number("shoots") and look.sees(match, monster, hero) then
    table.insert(input.buttons, "shotgun")
  end
  if monster.kind == "boss" then
    input.aim = look.turn(monster.angle, input.aim:angle(), monster.values.furious and FURIOUS_TURN or BOSS_TURN)
    if monster.values.health < FURIOUS_BELOW and not monster.values.furious then
      monster.values.furious = true
      match:play_sound("roar")
      match:announce("The queen is furious, and calls her brood!")
    end
  end
  monster:steer(input)
end

function monsters.think(match)
  local heroes, awake = match:bodies("hero"), match.state.awake
  local lookout = heroes[match.tick % match.level.tick_rate + 1] -- So each hero is noticed once a second.
  for _, monster in ipairs(lookout and match:overlapping(lookout.position, SIGHT, { only = "monster" }) or {}) do
    awake[monster] = awake[monster] or look.sees(match, monster, lookout) or nil
  end
  for monster in pairs(awake) do
    if monster.kind ~= "nest" then
      local hero, distance = look.nearest(monster, heroes)
      if hero then chase(match, monster, hero, distance) else monster:steer{} end
    end
  end
end

-- Each nest that is awake hatches a spider, and the furious boss a bat.
function monsters.hatch(match)
  local parents, count = {}, 0
  for monster in pairs(match.state.awake) do
    count = count + 1
    if monster.kind == "nest" or monster.values.furious then table.insert(parents, monster) end
  end
  if count >= MOST_AWAKE or match.status.phase ~= "playing" then return end
  for _, parent in ipairs(parents) do
    local kind = parent.kind == "nest" and "spider" or "bat"
    local at = match:free_place(kind, { parent.position.x - 2.5, parent.position.y - 2.5, 5, 5 })
    match.state.awake[match:spawn{ kind = kind, at = at }] = true
  end
end

function monsters.kill(match, monster)
  local luck = match:random()
  local drop = luck < POTION_CHANCE and "potion" or luck < POTION_CHANCE + SHELLS_CHANCE and "shells"
  if drop and not match.level:blocked(monster.bounds, "hero") then match:spawn{ kind = drop, at = monster.position } end
  match.state.awake[monster] = nil
  match:remove(monster)
end

return monsters
