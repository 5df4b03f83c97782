return {
  base = "top-down",
  drive = function(body)
    if body:held("fire") then body:set_velocity(body.velocity * 0.9) end
  end,
}
