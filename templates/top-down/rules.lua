-- The rules of the coin scramble. They run only on the server.

---@type Game
local game = { rules = { goal = 15, coin_interval = 1.5, spill = 3 } }

local COLOURS = 6 -- The beetle's pictures in game.toml
local MAX_COINS = 10 -- No new coin appears while this many lie in the garden
local RAM_SPEED = 10 -- Faster than a walk, and slower than a dash
local CATCH_SPEED = 4 -- A coin that rolls faster cannot be picked up

local function is_dashing(beetle)
  return beetle.velocity:length() > RAM_SPEED
end

local function add_coins(match, beetle, count)
  match:add_score(beetle.player, count)
  if beetle:add("coins", count) >= match.rules.goal then match:end_round(beetle.player, "coins") end
end

local function pick_up(match, beetle, coin)
  if beetle.values.dizzy or coin.velocity:length() > CATCH_SPEED then return end
  match:play_sound("coin", coin.position)
  match:remove(coin)
  add_coins(match, beetle, 1)
end

local function knock(match, beetle)
  if beetle.values.dizzy then return end
  beetle.values.dizzy = true
  match:spawn{ kind = "stars", at = beetle.position }:attach(beetle)
  match:play_sound("bump", beetle.position)

  local count = math.min(beetle.values.coins, match.rules.spill)
  add_coins(match, beetle, -count)
  for _ = 1, count do
    match:spawn{ kind = "coin", at = beetle.position, velocity = direction(match:random(0, 360)) * 12 }
  end
end

function game.on_start(match)
  match.values.goal = match.rules.goal
  -- The timer names its function, so it calls the new one after you save this file.
  match:every(match.rules.coin_interval, "drop_coin")
end

function game.drop_coin(match)
  if #match:bodies("coin") >= MAX_COINS then return end
  match:spawn{ kind = "coin", at = match:free_place("coin", match.level.bounds) }
end

function game.on_spawn(_, beetle)
  beetle.values.colour = (beetle.player.id - 1) % COLOURS
end

function game.on_tick(match)
  for _, beetle in ipairs(match:bodies("beetle")) do
    if beetle:pressed("dash") and is_dashing(beetle) then match:play_sound("dash", beetle.position) end
  end
end

function game.on_contact_begin(match, contact)
  local beetle, coin = contact:between("beetle", "coin")
  if beetle then pick_up(match, beetle, coin) end

  local first, second = contact:between("beetle", "beetle")
  if first and is_dashing(first) then knock(match, second) end
  if first and is_dashing(second) then knock(match, first) end
end

-- A coin can slow down, or a dash can start, while the two already touch.
game.on_contact_update = game.on_contact_begin

function game.on_remove(_, body)
  if body.kind == "stars" and body.carrier then body.carrier.values.dizzy = false end
end

return game
