-- How monsters and bots look around.
local look = {}

function look.distance(body, other)
  return (other.position - body.position):length()
end

function look.sees(match, body, other)
  return not match:cast_ray(body.position, other.position, { only = "wall" })
end

-- The nearest of some bodies. With `wanted`, the nearest for which that returns true.
function look.nearest(body, others, wanted)
  local best, least = nil, math.huge
  for _, other in ipairs(others) do
    local distance = look.distance(body, other)
    if distance < least and (not wanted or wanted(other)) then best, least = other, distance end
  end
  return best, least
end

-- The direction that is at most `most` degrees from the angle `from`, toward the angle `to`.
function look.turn(from, to, most)
  return direction(from + math.max(-most, math.min(most, (to - from + 180) % 360 - 180)))
end

return look
