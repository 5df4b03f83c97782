local tests = {}

function tests.a_kick_from_the_spot_scores(t)
  local ada = t:join{ team = "red", at = {14, 9} }
  t:step_until(function() return t.match.status.phase == "playing" end)
  t:input(ada, { buttons = {"kick"} })
  t:step(120)
  t:equal(t.match.status:score("red"), 1)
  t:equal(t.announcements[1], "Goal for red")
end

return tests
