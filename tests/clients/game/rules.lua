-- The tests direct this game with messages, from a client or through the admin API.
local game = {}

-- Causes one event of each kind that a mode can cause.
local function show(match, player, data)
  player:send{ name = "echo", data = data }
  match:play_sound("gong", { 4, 2 })
  match:clear_tile({ 2, 1 }, "ice")
  match:remove(match:bodies("coin")[1])
  match.values.weather = "rain"
  match:add_score(player.team, 3)
  match:submit_score("best", player, 12.5)
  match:announce("shown")
end

function game.on_message(match, player, message)
  if message.name == "show" then show(match, player, message.data) end
  if message.name == "map" then match:load_map(message.data) end
  if message.name == "kick_me" then player:kick("as asked") end
end

function game.on_admin_message(match, message)
  if message.name == "announce" then match:announce(message.data) end
  if message.name == "map" then match:load_map(message.data) end
end

return game
