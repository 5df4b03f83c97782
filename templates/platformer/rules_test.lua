-- Run these with `tilewire-server test .`. Each test gets a new match, with 60 ticks to a second.
-- Most of them play in the bottom left corner of the map.

---@type Tests
local tests = {}

local function wait_for_play(t)
  t:step_until(function() return t.match.status.phase == "playing" end)
end

-- A player joins the smaller team, so the second is a rival of the first.
local function join(t, at)
  local player = t:join{ at = at }
  wait_for_play(t)
  return player
end

-- Puts gems on a player, who picks them up.
local function give_gems(t, player, count)
  for _ = 1, count do t.match:spawn{ kind = "gem", at = player.body.position } end
  t:step(2)
end

function tests.the_first_team_to_the_goal_wins(t)
  local ada = join(t, {6, 16.5})
  give_gems(t, ada, t.match.rules.goal - 1)
  t:equal(t.match.status.phase, "playing")
  give_gems(t, ada, 1)
  t:equal(t.match.status.winning_team, ada.team)
end

function tests.a_gem_grows_back(t)
  local ada = join(t, {6, 16.5})
  local place = t.match:bodies("gem")[1].position
  ada.body:teleport(place)
  t:step_until(function() return ada.score == 1 end)
  ada.body:teleport{6, 16.5}
  t:step_until(function() return #t.match:overlapping(place, 0.1, { only = "gem" }) == 1 end)
end

function tests.spikes_cost_a_gem(t)
  local ada = join(t, {7, 16.5})
  give_gems(t, ada, 3)
  t:input(ada, { move = {1, 0} })
  t:step_until(function() return not ada.body end)
  t:step_until(function() return ada.body end)
  t:equal(ada.body.values.gems, 2)
end

function tests.a_stomp_steals_a_gem(t)
  local bob = join(t, {7, 16.5})
  give_gems(t, bob, 3)
  local ada = join(t, {7, 14})
  t:step_until(function() return not bob.body end)
  t:equal(ada.score, 1)
  t:equal(bob.score, 2)
  assert(ada.body.velocity.y < 0, "Ada should bounce")
end

function tests.a_jump_in_the_air_needs_a_wall(t)
  local ada = join(t, {6, 16.5})
  local function velocity_after_a_jump(at)
    ada:spawn{ at = at }
    t:input(ada, {})
    t:step(6)
    t:input(ada, { buttons = { "jump" } })
    t:step()
    return ada.body.velocity
  end
  local velocity = velocity_after_a_jump{1.35, 11}
  assert(velocity.x > 0 and velocity.y < 0, "Ada should jump up and away from the wall")
  assert(velocity_after_a_jump{2.5, 11}.y > 0, "Ada should fall in the open air")
  assert(velocity_after_a_jump{5.35, 13.8}.y > 0, "Ada should fall beside a ledge")
end

function tests.a_swing_carries_a_rabbit_over_the_spikes(t)
  local ada = join(t, {17.5, 16.5})
  local rabbit = ada.body
  t:input(ada, { move = {1, 0}, buttons = { "jump", "hook" } })
  t:step_until(function() return rabbit.values.hooked == 1 end)
  t:step_until(function() return rabbit.position.x > rabbit.values.hook_x + 1 end)
  local speed = rabbit.velocity.x
  t:input(ada, {})
  t:step(10)
  t:equal(rabbit.values.hooked, 0)
  t:near(rabbit.velocity.x, speed)
  assert(speed > 8, "a swing should be faster than a run")
end

-- A move steers to one side after `delay` ticks, and presses jump once in each `period` of ticks.
-- It holds the hook for the first `hook` ticks.
local MOVES = {
  { delay = 0 }, { delay = 0, period = 25 }, { delay = 20, period = 25 },
  { delay = 0, period = 25, hook = 45 }, { delay = 0, period = 25, hook = 70 },
}

-- Plays one move from a place, and returns where the rabbit comes to stand, if it does.
local function try_move(t, player, from, side, move)
  local rabbit = player:spawn{ at = from }
  for tick = 0, 240 do
    local buttons = { jump = tick % (move.period or 1) > 0, hook = tick < (move.hook or 0) }
    t:input(player, { move = {tick >= move.delay and side or 0, 0}, buttons = buttons })
    t.match:add_score(player.team, -t.match.status:score(player.team)) -- So that the round goes on
    local falling = rabbit.velocity.y >= 0
    t:step()
    if not rabbit.exists then return nil end
    if tick > 10 and falling and math.abs(rabbit.velocity.y) < 0.01 then return rabbit.position end
  end
end

-- Explores the map from a spawn point, so it checks your own map too. It tries only a few simple moves.
function tests.every_gem_can_be_reached(t)
  local ada = join(t)
  local places, seen, reached = { ada.body.position }, {}, {}
  for _, from in ipairs(places) do
    for side = -1, 1, 2 do
      for _, move in ipairs(MOVES) do
        local to = try_move(t, ada, from, side, move)
        local key = to and math.floor(to.x / 2) .. "," .. math.floor(to.y)
        if key and not seen[key] then
          seen[key] = true
          table.insert(places, to)
        end
      end
    end
    for _, gem in ipairs(t.match:objects("gem")) do
      if not t.match:body_of(gem) then reached[gem.id] = true end
    end
    t.match:end_round(nil) -- The next place gets a new round, so that time never runs out.
    wait_for_play(t)
  end
  for _, gem in ipairs(t.match:objects("gem")) do
    assert(reached[gem.id], "found no way to the gem that has the ID " .. gem.id .. " in Tiled")
  end
end

return tests
