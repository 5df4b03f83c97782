-- The rules of the gem race. They run only on the server.

---@type Game
local game = { rules = { goal = 20, gem_interval = 2, bounce = 14 } }

-- Gems count for the player and for the team. The rabbit's value is for the HUD.
local function add_gems(match, rabbit, count)
  local player = rabbit.player
  match:add_score(player, count)
  match:add_score(player.team, count)
  rabbit.values.gems = player.score
  if match.status:score(player.team) >= match.rules.goal then match:end_round(player.team, "gems") end
end

-- Removes a rabbit until it respawns. Returns the gems that it has lost: one, if it had any.
local function knock_out(match, rabbit)
  local lost = math.min(rabbit.player.score, 1)
  add_gems(match, rabbit, -lost)
  match:play_sound("ouch", rabbit.position)
  match:remove(rabbit)
  return lost
end

local function stomp(match, upper, lower)
  match:announce(upper.player.name .. " stomped on " .. lower.player.name)
  upper:set_velocity{upper.velocity.x, -match.rules.bounce}
  add_gems(match, upper, knock_out(match, lower))
end

function game.on_start(match)
  match.values.goal = match.rules.goal
  match.state.taken = {} -- The places of the gems that have been taken, oldest first
  -- The timer names its function, so it calls the new one after you save this file.
  match:every(match.rules.gem_interval, "grow_gem")
end

function game.grow_gem(match)
  local place = table.remove(match.state.taken, 1)
  if place then match:spawn{ kind = "gem", at = place } end
end

function game.on_spawn(_, rabbit)
  rabbit.values.gems = rabbit.player.score
end

function game.on_contact_begin(match, contact)
  local rabbit, gem = contact:between("rabbit", "gem")
  if rabbit then
    table.insert(match.state.taken, gem.position)
    match:play_sound("gem", gem.position)
    match:remove(gem)
    add_gems(match, rabbit, 1)
  end

  local victim = contact:between("rabbit", "spikes")
  if victim then knock_out(match, victim) end

  if contact:between("rabbit", "spring") then match:play_sound("spring", contact.point) end

  if contact:between("rabbit", "rabbit") then
    -- The normal points from `a` to `b`, and y points down.
    if contact.normal.y > 0.7 then stomp(match, contact.a, contact.b) end
    if contact.normal.y < -0.7 then stomp(match, contact.b, contact.a) end
  end
end

return game
