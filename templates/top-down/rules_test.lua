-- Run these with `tilewire-server test .`. Each test gets a new match, with 60 ticks to a second.
-- They play on the open lawn along the top hedge.

---@type Tests
local tests = {}

local function wait_for_play(t)
  t:step_until(function() return t.match.status.phase == "playing" end)
end

-- Puts coins under a player, who picks them up.
local function give_coins(t, player, count)
  for _ = 1, count do t.match:spawn{ kind = "coin", at = player.body.position } end
  t:step(2)
end

-- Ada stands to the left of Bob, who is one coin short of the goal.
local function join_rivals(t)
  local ada, bob = t:join{ at = {3, 2} }, t:join{ at = {6, 2} }
  wait_for_play(t)
  give_coins(t, bob, t.match.rules.goal - 1)
  return ada, bob
end

function tests.the_first_to_the_goal_wins(t)
  local _, bob = join_rivals(t)
  t:equal(t.match.status.phase, "playing")
  give_coins(t, bob, 1)
  t:equal(t.match.status.winning_player, bob)
end

function tests.new_coins_appear(t)
  t:join{ at = {3, 2} }
  wait_for_play(t)
  local before = #t.match:bodies("coin")
  t:step_until(function() return #t.match:bodies("coin") > before end)
end

function tests.a_dash_is_fast_and_then_needs_a_rest(t)
  local ada = t:join{ at = {3, 2} }
  wait_for_play(t)
  local function speed_after_a_press()
    ada.body:teleport{3, 2}
    ada.body:set_velocity{0, 0}
    t:input(ada, { buttons = { "dash" } })
    t:step()
    local speed = ada.body.velocity.x
    t:input(ada, {})
    t:step(45)
    return speed
  end
  assert(speed_after_a_press() > 10, "the first press should dash")
  t:near(speed_after_a_press(), 0)
  t:step(120)
  assert(speed_after_a_press() > 10, "a press after a rest should dash")
end

function tests.a_dash_knocks_coins_out_of_a_rival(t)
  local ada, bob = join_rivals(t)
  local score, coins = bob.score, #t.match:bodies("coin")
  t:input(ada, { buttons = { "dash" } })
  t:step(15)
  t:equal(bob.score, score - t.match.rules.spill)
  assert(#t.match:bodies("coin") >= coins + t.match.rules.spill, "the coins should lie in the garden")
end

function tests.a_dizzy_beetle_cannot_move_until_it_recovers(t)
  local ada, bob = join_rivals(t)
  t:input(ada, { buttons = { "dash" } })
  t:step_until(function() return bob.body.values.dizzy end)
  t:input(bob, { move = {1, 0} })
  t:step(20)
  t:near(bob.body.position, {6, 2})
  t:step_until(function() return bob.body.position.x > 7 end)
end

function tests.walking_into_a_rival_does_nothing(t)
  local ada, bob = join_rivals(t)
  local score = bob.score
  t:input(ada, { move = {1, 0} })
  t:step_until(function() return ada.body.position.x > 7 end)
  t:equal(bob.score, score)
end

return tests
