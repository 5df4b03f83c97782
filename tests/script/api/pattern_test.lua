local fails = require "helpers.fails"
local tests = {}

function tests.patterns_give_the_results_of_plain_lua(t)
  local next_case, digest = require "helpers.pattern_cases", nil
  for case = 1, 5000 do
    digest = next_case()
    if case % 10 == 0 then t:step() end
  end
  t:equal(digest, -7573273860982272162) -- From Lua 5.4.4's own string library.
end

function tests.repetitions_do_not_multiply_on_a_players_text(t)
  local spaces = (" "):rep(1022)
  for _, pattern in ipairs{ "(.-) (.-) (.-) (.-)x", ".*.*.*.*x", "%s*%s+%s-x", "^(.+)%s+(.+)%s+(%d+)$" } do
    t:equal(spaces:match(pattern), nil)
    t:equal(select(2, spaces:gsub(pattern, "")), 0)
    t:step()
  end
  t:equal(#("a" .. spaces .. "a"):match("^%s*(.-)%s*$"), 1024)
end

function tests.a_malformed_pattern_is_refused_whatever_the_text()
  for pattern, why in pairs{ ["x("] = "write %(", ["x)"] = "write %)", ["x["] = "write %[", ["x[%]"] = "write %[",
    ["x%"] = "write %%", ["x%b("] = "%b needs", ["x%fa"] = "%f needs", ["(x%1)"] = "%1 is not", ["x%0"] = "%0 is not",
    [("()"):rep(33)] = "32 captures", [("a?"):rep(201)] = "200 of", [("a"):rep(65537)] = "65536 bytes" } do
    fails(why, function() string.match("", pattern) end)
  end
  fails("write %%", function() string.gsub("a", "a", "100%") end)
  fails("no capture %2", function() string.gsub("a", "a", "%2") end)
  fails("each replacement must be a string", function() string.gsub("a", "a", { a = {} }) end)
  fails("a string, a table or a function", function() string.gsub("a", "a") end)
end

return tests
