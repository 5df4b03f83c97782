-- Adds a wall slide and a wall jump to the built-in platformer. Clients run this too, so they have no lag.

-- Whether there is a wall on the left (-1) or on the right (1). One-way ledges do not count.
local function has_wall(body, side)
  local bounds = body.bounds
  local x = body.position.x + side * (bounds.width / 2 + 0.05)
  return body:blocked{x - 0.05, bounds.y + 0.1, 0.1, bounds.height - 0.2}
end

---@type Controller
return {
  base = "platformer",
  -- The defaults. `move` in game.toml overrides them.
  settings = { slide_speed = 4, wall_jump_speed = 15, push_speed = 8, push_time = 0.15 },
  -- Only slots last from tick to tick. `pushing` is the seconds that are left, and `away` is -1 or 1.
  slots = { "pushing", "away" },

  drive = function(body)
    local slots, settings, velocity = body.slots, body.settings, body.velocity
    slots.pushing = math.max(slots.pushing - body.dt, 0)
    if body:ground() then return end

    for side = -1, 1, 2 do
      if has_wall(body, side) then
        if body:pressed("jump") then
          slots.pushing, slots.away = settings.push_time, -side
          velocity.y = -settings.wall_jump_speed
        elseif body.input.move.x * side > 0 then
          velocity.y = math.min(velocity.y, settings.slide_speed)
        end
      end
    end

    -- For a moment the push overrides the player, who is probably still steering into the wall.
    if slots.pushing > 0 then velocity.x = slots.away * settings.push_speed end
    body:set_velocity(velocity)
  end,
}
