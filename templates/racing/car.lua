-- Drives a car: up and down are the pedals, and left and right steer. Clients run this too, so they have no lag.

local FULL_STEERING_SPEED = 4 -- A slower car turns less, and one that stands cannot turn
local DRIFT_SPEED = 2.5 -- A slower slide does not count toward the turbo
local MAX_DRIFT_TIME = 0.7 -- A longer drift gives no more turbo
local SPIN_GRIP = 1500 -- How fast the tyres change the car's spin, in degrees a second squared

local function clamp(value, limit)
  return math.max(-limit, math.min(value, limit))
end

local function move_toward(value, target, step)
  return value + clamp(target - value, step)
end

-- Returns the new speed along the car. A car that is too fast for its surface slows down to it.
local function use_pedals(body, speed, surface)
  local settings = body.settings
  local pedal = clamp(-body.input.move.y * 1.5, 1) -- A stick that is pushed diagonally still gives full power
  local target = pedal * (pedal > 0 and settings.top_speed or settings.reverse_speed) * surface.speed
  local rate = pedal == 0 and settings.drag or settings.acceleration
  if pedal * speed < 0 or surface.speed < 1 then rate = 2 * settings.acceleration end -- The brakes, or grass
  return move_toward(speed, target, rate * surface.grip * body.dt)
end

-- A drift charges the turbo, and letting go of the button fires it. Returns the speed that it adds now.
local function use_turbo(body)
  local slots = body.slots
  if body:held("drift") then
    if slots.slide > DRIFT_SPEED then slots.drift_time = math.min(slots.drift_time + body.dt, MAX_DRIFT_TIME) end
    return 0
  end
  local boost = slots.drift_time * body.settings.turbo
  slots.drift_time = 0
  return boost
end

---@type Controller
return {
  -- The defaults. `move` in game.toml overrides them.
  settings = {
    top_speed = 13, reverse_speed = 5, acceleration = 14, drag = 7,
    turn_speed = 130, grip = 36, drift_turn_speed = 220, drift_grip = 24, turbo = 10,
  },
  -- Only slots last from tick to tick. `slide` is the sideways speed, which the rules read to leave skid marks.
  slots = { "slide", "drift_time" },

  drive = function(body)
    local settings, surface, drifting = body.settings, body:surface(), body:held("drift")
    local forward, right = body.facing, direction(body.angle + 90)
    local velocity = body.velocity - surface.push

    -- The tyres take away only so much sideways speed in a tick. What is left is the drift.
    local grip = (drifting and settings.drift_grip or settings.grip) * surface.grip
    local slide = move_toward(velocity:dot(right), 0, grip * body.dt)
    local speed = use_pedals(body, velocity:dot(forward), surface) + use_turbo(body)
    body:set_velocity(forward * speed + right * slide + surface.push)
    body.slots.slide = math.abs(slide)

    -- The spin changes gradually too, so a car that is rammed, or that turns on oil, spins for a moment.
    local steering = clamp(body.input.move.x * 1.5, 1) * clamp(speed / FULL_STEERING_SPEED, 1)
    local spin = steering * (drifting and settings.drift_turn_speed or settings.turn_speed)
    body:set_spin(move_toward(body.spin, spin, SPIN_GRIP * surface.grip * body.dt))
  end,
}
