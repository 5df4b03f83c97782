local game = {}

function game.on_start(match)
  match.state.broken, match.state.touched = {}, {}
end

function game.on_joint_break(match, joint)
  table.insert(match.state.broken, joint)
end

function game.on_contact_begin(match, contact)
  for _, side in ipairs{ contact.a, contact.b } do
    if side.kind ~= "pellet" then table.insert(match.state.touched, { kind = side.kind, part = side.part }) end
  end
end

return game
