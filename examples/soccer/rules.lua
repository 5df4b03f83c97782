local game = { rules = { goals = 3 } }

function game.on_tick(match)
  for _, runner in ipairs(match:bodies("runner")) do
    if runner:pressed("kick") then
      for _, ball in ipairs(match:overlapping(runner.position, 1.2, { only = "ball" })) do
        ball:apply_impulse((ball.position - runner.position):unit() * 6)
      end
    end
  end
end

function game.on_contact_begin(match, contact)
  local ball, goal = contact:between("ball", "goal")
  if not ball then return end
  local scorer = match.level:opponent(goal.team)
  match:add_score(scorer, 1)
  match:announce("Goal for " .. scorer)
  if match.status:score(scorer) >= match.rules.goals then match:end_round(scorer, "goals") end

  ball:teleport(match.level.bounds.centre)
  ball:set_velocity{0, 0}
end

return game
