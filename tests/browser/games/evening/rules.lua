-- The tests direct this game through the admin API. A message's name is one of the orders below.
local game, orders = {}, {}

local function people(match)
  local found = {}
  for _, player in ipairs(match.players) do
    if not player.bot then found[#found + 1] = player end
  end
  return found
end

function orders.map(match, name) match:load_map(name) end
function orders.gong(match) match:play_sound("gong") end
function orders.finish(match) match:end_round(people(match)[1], "all coins") end

function orders.time(match, seconds)
  for i, player in ipairs(people(match)) do match:submit_score("best_times", player, tonumber(seconds) + i - 1) end
end

function orders.coins(match, count) match:submit_score("coins", people(match)[1], tonumber(count)) end

-- The data has the question and its choices, with | between them.
function orders.ask(match, data)
  local choices = {}
  for text in data:gmatch("[^|]+") do choices[#choices + 1] = text end
  local question = table.remove(choices, 1)
  people(match)[1]:ask(question, choices, function(choice) match.values.answer = choice end)
end

function game.on_admin_message(match, message) orders[message.name](match, message.data) end

function game.on_join_request(_, request)
  if request.name == "Late" then return "<b>Please</b> wait for the next round" end
end

return game
