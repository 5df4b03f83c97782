-- The soak test defines `version` above this line, and counts it up each time that it saves the file.
-- luacheck: read globals version
local game = {}

function game.on_join(match, player)
  player.saved.visits = (player.saved.visits or 0) + 1
  player:send{ name = "visits", data = tostring(player.saved.visits) }
  match:submit_score("versions", player, version)
end

function game.on_reload(match)
  if match.players[1] then match:submit_score("versions", match.players[1], version) end
end

function game.on_tick(match)
  if match.tick % 6 ~= 0 then return end
  match.state.serial = (match.state.serial or 0) + 1
  match:send{ name = "serial", data = tostring(match.state.serial) }
end

function game.on_contact_begin(match, contact)
  local shell, tank = contact:between("shell", "tank")
  if not shell or not tank.exists then return end
  tank:add("hits", 1)
  if shell.owner and shell.owner.exists then match:add_score(shell.owner, 1) end
end

return game
