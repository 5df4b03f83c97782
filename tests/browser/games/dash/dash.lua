-- A dash that curves, so that it depends on sin and atan. It also tries to count its calls in a global.
-- luacheck: globals calls
return {
  base = "top-down",
  settings = { dash_speed = 15 },
  slots = { "left" },
  drive = function(body)
    calls = (calls or 0) + 1
    if body.slots.left == 0 and body:pressed("dash") then body.slots.left = 40 end
    if body.slots.left > 30 then
      local angle = math.atan(body.facing.y, body.facing.x) + math.sin(body.slots.left) / 4
      body:set_velocity(vec2(math.cos(angle), math.sin(angle)) * (body.settings.dash_speed + calls % 5))
    end
    body.slots.left = math.max(body.slots.left - 1, 0)
  end,
}
