-- Adds a dash to the built-in top-down movement. Clients run this too, so a dash starts with no lag.

---@type Controller
return {
  base = "top-down",
  -- The defaults. `move` in game.toml overrides them.
  settings = { dash_speed = 18, dash_time = 0.2, dash_cooldown = 1 },
  -- Only slots last from tick to tick. `dashing` and `cooldown` are the seconds that are left.
  slots = { "dashing", "cooldown", "heading" },

  drive = function(body)
    local slots, settings = body.slots, body.settings
    slots.dashing = math.max(slots.dashing - body.dt, 0)
    slots.cooldown = math.max(slots.cooldown - body.dt, 0)

    if body.values.dizzy then -- The rules set this value.
      slots.dashing = 0
      body:set_velocity{0, 0}
    elseif body:pressed("dash") and slots.cooldown == 0 then
      slots.dashing = settings.dash_time
      slots.cooldown = settings.dash_cooldown
      slots.heading = body.angle
    end

    if slots.dashing > 0 then
      body:face(slots.heading)
      body:set_velocity(direction(slots.heading) * settings.dash_speed)
    end
  end,
}
