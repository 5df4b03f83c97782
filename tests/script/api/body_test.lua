local fails = require "helpers.fails"
local tests = {}

function tests.values_keep_their_types(t)
  local hero = t:join().body
  assert(hero.values.flying == false and hero.values.title == "sir" and hero.values.missing == nil)
  for _, values in ipairs{ hero.values, t.match.values } do
    values.a, values.b, values.c = 6 / 2, 0.5, false
    assert(math.type(values.a) == "integer" and values.b == 0.5 and values.c == false)
    values.c = 0
    t:equal(values.c, 0)
    values.c = true
    t:equal(values.c, true)
    values.a = nil
    t:equal(values.a, nil)
    fails('"a" must be a number, a string or a boolean', function() values.a = {} end)
  end
  assert(hero:number("c") == 1 and hero:add("health", -1) == 2 and hero:text("title") == "sir")
  hero:set("ammo", 5, "owner")
  hero:erase("title")
  local names = {}
  for name in pairs(hero.values) do names[#names + 1] = name end
  t:equal(table.concat(names, " "), "ammo b c flying health")
  fails('unknown audience "onwer"; did you mean "owner"?', function() hero:set("a", 1, "onwer") end)
end

function tests.a_body_can_be_moved(t)
  local crate = t.match:spawn{ kind = "crate", at = {2, 5}, velocity = {1, 0}, angle = 90, team = "red" }
  assert(crate.facing == vec2(0, 1) and crate.team == "red" and crate.type == "dynamic")
  crate:apply_impulse{2, 0}
  t:near(crate.velocity, {3, 0})
  crate:teleport{ x = 3, y = 5 }
  crate:set_velocity(vec2(0, 0))
  crate:set_angle(0)
  crate:set_spin(60)
  t:step(30)
  t:near(crate.angle, 30, 0.1)
  t:near(crate.bounds.centre, {3, 5})
  crate:set_type("static")
  t:equal(crate.type, "static")
  fails('"position" cannot be assigned, so call teleport', function() crate.position = {1, 1} end)
  fails("teleport: argument 1 must be a Vec2, such as {3, 0}, not 1", function() crate:teleport(1, 1) end)
  fails("teleport: the point", function() crate:teleport{0 / 0, 1} end)
end

function tests.a_body_can_be_steered_frozen_and_carried(t)
  local giant = t.match:spawn{ kind = "giant", at = {2, 5} }
  local coin = t.match:spawn{ kind = "coin", at = {9, 6} }
  coin:attach(giant, {0, -1})
  giant:steer{ move = {1, 0}, buttons = {"throw"} }
  t:step()
  assert(giant:pressed("throw") and giant:held("throw") and not giant.input.buttons.fire)
  giant:steer(giant.input)
  t:step(29)
  assert(not giant:pressed("throw") and giant.input.buttons.throw and coin.carrier == giant)
  t:near(coin.position, {5, 4})
  coin:detach()
  giant:freeze(true)
  t:step(5)
  assert(giant.velocity:length() == 0 and coin.carrier == nil)
  fails('unknown button "thorw"; did you mean "throw"?', function() giant:pressed("thorw") end)
end

function tests.filters_decide_what_a_body_meets(t)
  local crate = t.match:spawn{ kind = "crate", at = {4, 2.5} }
  local function sees_wall() return t.match:cast_ray({4, 2.5}, {10, 2.5}, { as = crate }) ~= nil end
  crate:set_collides{ "edge" }
  assert(not sees_wall())
  crate:reset_filter()
  assert(sees_wall())
  crate:set_category("coin")
  t:equal(t.match:overlapping({4, 2.5}, 1, { only = {"coin"} })[1], crate)
  crate:set_group(-1)
  crate:set_team(nil)
  crate:set_contacts("wall")
  crate:set_velocity{10, 0}
  t:step_until(function() return t.match.state.calls[2] == "contact_begin" end)
end

function tests.a_party_is_the_body_and_outlives_it(t)
  local match = t.match
  local ada = t:join{ at = {2, 5} }
  local coin = match:spawn{ kind = "coin", at = {3, 5}, tag = 9, shooter = match:spawn{ kind = "crate", at = {6, 7} } }
  local points, ended = { [coin] = 5 }, nil
  function match.state.contact_begin(contact)
    fails('"cion"; did you mean "coin"?', function() contact:between("hero", "cion") end)
    assert(contact:between("hero", "wall") == nil and not contact.solid and contact.phase == "begin")
    local found, hero = contact:between("coin", "hero")
    match:add_score(hero.player, points[found])
    match:remove(found)
  end
  function match.state.contact_end(contact) ended = contact.b end
  t:input(ada, { move = {1, 0} })
  t:step_until(function() return ended end)
  assert(ada.score == 5 and ended == coin and not ended.exists and ended.kind == "coin" and ended.tag == 9)
  fails("is gone: ask `exists` first", function() return ended.position end)
end

function tests.a_ray_says_who_hit_whom(t)
  local ada, bo = t:join{ team = "red", at = {2, 5} }, t:join{ team = "blue", at = {6, 5} }
  local shot
  function t.match.state.ray(given) shot = given end
  t:input(ada, { buttons = {"fire"} })
  t:step_until(function() return shot end)
  assert(shot.shooter == ada.body and shot.hit == bo.body and shot.weapon == 1)
  t:near(shot.to, {5.6, 5}, 0.05)
end

function tests.a_crushed_body_is_removed_unless_the_rules_say_false(t)
  local match, why = t.match, nil
  local crate = match:spawn{ kind = "crate", at = {0.6, 5} }
  match:spawn{ kind = "press", at = {2, 5}, velocity = {-1, 0} }
  local crushes = 0
  function match.state.crushed()
    crushes = crushes + 1
    if crushes < 3 then return false end
  end
  function match.state.remove(_, reason) why = reason end
  t:step_until(function() return not crate.exists end)
  assert(crushes == 3 and why == "crushed")
end

return tests
