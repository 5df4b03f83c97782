-- Run these with `tilewire-server test .`. Each test gets a new match, with 60 ticks to a second.
-- Most of them play on the straight at the bottom of the map, where the cars head right.

---@type Tests
local tests = {}

local GAS = { move = {0, -1} }

local function join(t, at)
  local player = t:join{ at = at }
  t:step_until(function() return t.match.status.phase == "playing" end)
  return player
end

-- Puts a car on a checkpoint for a moment.
local function visit(t, player, order)
  player.body:teleport(t.match.state.checkpoints[order].bounds.centre)
  t:step(2)
end

function tests.a_lap_needs_every_checkpoint_in_order(t)
  local ada, last = join(t), #t.match.state.checkpoints
  for order = last, 2, -1 do visit(t, ada, order) end
  t:equal(ada.score, 0)
  for order = 1, last - 1 do visit(t, ada, order) end
  t:equal(ada.body.values.lap, 1)
  visit(t, ada, last)
  t:equal(ada.body.values.lap, 2)
end

function tests.grass_is_slow(t)
  local function speed_after_a_second(at)
    local player = join(t, at)
    t:input(player, GAS)
    t:step(60)
    return player.body.velocity:length()
  end
  assert(speed_after_a_second{10, 25.5} < speed_after_a_second{10, 21.5} / 2)
end

function tests.a_drift_slides_and_leaves_marks(t)
  local ada = join(t, {10, 23})
  ada.body:set_velocity{13, 0}
  t:input(ada, { move = {-1, -1}, buttons = { "drift" } })
  t:step(20)
  assert(ada.body:slot("slide") > 4, "the car should slide")
  assert(#t.match:bodies("skid_mark") > 0, "the car should leave marks")
end

function tests.the_end_of_a_drift_adds_speed(t)
  local ada = join(t, {10, 23.5})
  local car = ada.body
  car:set_velocity{13, 0}
  t:input(ada, { move = {-1, -1}, buttons = { "drift" } })
  t:step(25)
  local speed = car.velocity:length()
  t:input(ada, GAS)
  t:step()
  assert(car.velocity:length() > speed + 1, "the turbo should fire")
end

function tests.a_rammed_car_is_pushed_away(t)
  local ada, bob = join(t, {10, 21.5}), join(t, {16, 21.5})
  t:input(ada, GAS)
  t:step_until(function() return bob.body.velocity.x > 5 end)
end

-- Steers straight at each checkpoint in turn, so it checks your own track too.
function tests.the_first_car_to_finish_the_laps_wins(t)
  local ada = join(t)
  t:step_until(function()
    local checkpoint = t.match.state.checkpoints[t.match.state.progress[ada].next]
    local turn = ((checkpoint.bounds.centre - ada.body.position):angle() - ada.body.angle + 180) % 360 - 180
    t:input(ada, { move = {math.max(-1, math.min(turn / 30, 1)), math.abs(turn) < 45 and -1 or -0.3} })
    return t.match.status.phase == "result"
  end, 100 * 60)
  t:equal(t.match.status.winning_player, ada)
  t:equal(t.match.status.reason, "laps")
end

return tests
