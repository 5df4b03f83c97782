-- Each handler notes its call, and then calls the function of its name that a test has put into match.state.
local game = { rules = { goal = 10, speed = 1.5, waves = {}, prices = {} } }

local names = { "start", "tick", "time_up", "join", "spawn", "leave", "message", "ray", "remove", "crushed",
                "contact_begin", "contact_update", "contact_end" }
for _, name in ipairs(names) do
  game["on_" .. name] = function(match, ...)
    match.state.calls = match.state.calls or {}
    if name ~= "tick" then table.insert(match.state.calls, name) end
    if match.state[name] then return match.state[name](...) end
  end
end

function game.count(match)
  match.values.count = (match.values.count or 0) + 1
end

return game
