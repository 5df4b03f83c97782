local fails = require "helpers.fails"
local tests = {}

function tests.a_vec2_has_arithmetic(t)
  local v = vec2(3, 4)
  assert(v + {1, 1} == vec2(4, 5) and {1, 1} - v == vec2(-2, -3) and 2 * v == v * 2 and -v / 2 == vec2(-1.5, -2))
  assert(v:length() == 5 and v:dot{1, 0} == 3 and direction(90):angle() == 90)
  t:near(v:unit(), {0.6, 0.8})
  v.y = 0
  t:equal(tostring(v), "(3, 0)")
  fails("a factor of a Vec2 must be a number, not a Vec2", function() return v * v end)
  fails('Vec2: unknown field "z"', function() return v.z end)
end

function tests.pairs_and_next_have_a_fixed_order(t)
  local first, second = {}, {}
  local ada, bo = t:join(), t:join()
  local set = {}
  for i, key in ipairs{ true, -1, 2, 2.5, 10, "a", "ab", "b", ada.body, bo.body, ada, bo, first, second } do
    set[key] = i
  end
  local seen = {}
  for _, i in pairs(set) do seen[#seen + 1] = i end
  for _, i in next, set do seen[#seen + 1] = i end
  t:equal(table.concat(seen), ("1234567891011121314"):rep(2))
  assert(next({}) == nil)
  fails("no fixed order", function() pairs{ [vec2(1, 1)] = true } end)
end

function tests.pairs_skips_a_key_that_the_loop_has_removed(t)
  local set, seen = { a = 1, b = 2, c = 3 }, ""
  for key in pairs(set) do
    set.b, seen = nil, seen .. key
  end
  t:equal(seen, "ac")
end

function tests.sort_is_stable_and_survives_a_bad_comparison(t)
  local list = {}
  for i = 1, 300 do list[i] = { rank = i % 3, i = i } end
  table.sort(list, function(a, b) return a.rank < b.rank end)
  for i = 2, 300 do assert(list[i - 1].rank < list[i].rank or list[i - 1].i < list[i].i) end
  table.sort(list, function() return true end)
  t:equal(#list, 300)
  local words = { "b", "c", "a" }
  table.sort(words)
  t:equal(table.concat(words), "abc")
end

function tests.random_numbers_cover_their_range(t)
  local seen = {}
  for _ = 1, 200 do
    seen[math.random(3)], seen[math.random(-1, 0)] = true, true
    local fraction, amount = math.random(), t.match:random(5, 6)
    assert(fraction >= 0 and fraction < 1 and amount >= 5 and amount < 6)
  end
  local drawn = {}
  for number in pairs(seen) do drawn[#drawn + 1] = number end
  t:equal(table.concat(drawn, " "), "-1 0 1 2 3")
end

function tests.coroutines_and_xpcall_work_as_usual(t)
  local count = coroutine.wrap(function(step)
    for i = 1, 2 do coroutine.yield(i * step, t.match.name) end
    error("done")
  end)
  t:equal(table.concat({ count(5) }, " "), "5 test")
  t:equal(count(), 10)
  fails("done", count)
  t:equal(select(2, xpcall(error, function(text) return text .. "!" end, "oops", 0)), "oops!")
end

function tests.require_runs_a_file_once_and_stays_in_the_folder(t)
  t:equal(require "helpers/fails.lua", fails)
  t:equal(require "Helpers.Fails", fails)
  fails('did you mean "helpers.fails"?', function() require "helpers.fials" end)
  fails("outside the game's folder", function() require "../rules" end)
  fails("outside the game's folder", function() require "/etc/passwd" end)
end

function tests.nothing_reaches_files_or_bytecode(t)
  for _, name in ipairs{ "io", "os", "debug", "package", "load", "loadfile", "dofile", "collectgarbage" } do
    t:equal(_G[name], nil)
  end
  t:equal(string.dump, nil)
  t:equal(getmetatable(t.match), "Match")
  fails("cannot use __gc", function() setmetatable({}, { __gc = print }) end)
end

function tests.cells_and_rects_compare_by_value_and_coroutines_are_keys(t)
  local level = t.match.level
  assert(level:cell_at{1.2, 1.2} == level:cell_at{1.7, 1.7} and level:cell_at{1, 1} ~= level:cell_at{1, 2})
  assert(level.bounds == level.bounds and level.bounds ~= level:area_of{0, 0} and level.bounds ~= {})
  local tasks, order = {}, {}
  for i = 1, 9 do tasks[coroutine.create(print)] = i end
  for _, i in pairs(tasks) do order[#order + 1] = i end
  t:equal(table.concat(order), "123456789")
end

return tests
