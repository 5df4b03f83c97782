-- Only this script makes a hero faster than 10 tiles a second, so a client that predicts that speed has run it.
return {
  base = "top-down",
  drive = function(body)
    if body:held("dash") then body:set_velocity(body.input.move * 20) end
  end,
}
