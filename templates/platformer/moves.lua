-- Adds a wall jump and a grappling hook to the built-in platformer. Clients run this too, so they have no lag.

-- The platformer brakes hard in the air. This undoes that after a wall jump or a swing, until a landing or a bump.
local function keep_momentum(body, velocity)
  local momentum, move, settings = body.slots.momentum, body.input.move.x, body.settings
  if momentum == 0 or math.abs(velocity.x - momentum) > 2 or body:ground() then return false end
  velocity.x = momentum + (momentum * move < settings.max_speed and move * settings.air_steering * body.dt or 0)
  return true
end

-- `side` is -1 for a wall on the left, and 1 for the right. Returns whether the body has jumped off it.
local function use_wall(body, velocity, side)
  local bounds, settings = body.bounds, body.settings
  local x = body.position.x + side * (bounds.width / 2 + 0.05)
  if not body:blocked{x - 0.05, bounds.y + 0.1, 0.1, bounds.height - 0.2} or body:ground() then return false end
  if body.input.move.x * side > 0 then velocity.y = math.min(velocity.y, settings.slide_speed) end
  if not body:pressed("jump") then return false end
  velocity.x, velocity.y = -side * settings.max_speed, -settings.wall_jump_speed
  return true
end

-- The hook flies up and ahead. It tries several angles, so the player need not aim.
local function throw_hook(body)
  for _, degrees in ipairs{ 35, 20, 50, 0 } do
    local way = direction(-90 + degrees * body.facing.x)
    local hit = body:cast_ray(body.position, body.position + way * body.settings.hook_range)
    if hit and hit.party.kind == "ground" then return 1, hit.point.x, hit.point.y end
  end
  return 0, 0, 0
end

-- A rope only pulls: it takes away the speed that would carry the body too far from the hook in this tick.
local function swing(body, velocity)
  local slots, settings, dt = body.slots, body.settings, body.dt
  local rope = body.position - vec2(slots.hook_x, slots.hook_y)
  local length = math.max(rope:length() - settings.reel_speed * dt, settings.rope_length)
  local next_rope = rope + (velocity + body.gravity * dt) * dt
  return velocity - next_rope:unit() * math.max(next_rope:length() - length, 0) / dt
end

---@type Controller
return {
  base = "platformer",
  settings = { -- The defaults. `move` in game.toml overrides them.
    max_speed = 8, air_steering = 25, slide_speed = 4, wall_jump_speed = 15,
    hook_range = 9, rope_length = 3.5, reel_speed = 5,
  },
  slots = { "momentum", "hooked", "hook_x", "hook_y" }, -- Only slots last from tick to tick
  drive = function(body)
    local slots, velocity = body.slots, body.velocity
    local flying = keep_momentum(body, velocity)
    if use_wall(body, velocity, -1) or use_wall(body, velocity, 1) then flying = true end
    if not body:held("hook") then slots.hooked = 0 end
    if body:held("hook") and slots.hooked == 0 then slots.hooked, slots.hook_x, slots.hook_y = throw_hook(body) end
    if slots.hooked == 1 then velocity, flying = swing(body, velocity), true end
    slots.momentum = flying and velocity.x or 0
    body:set_velocity(velocity)
  end,
}
