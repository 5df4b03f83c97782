local tests = {}

local function crate_at(t, at)
  return t.match:spawn{ kind = "crate", at = at }
end

function tests.spin_is_read_back(t)
  local crate = crate_at(t, {5, 5})
  t:equal(crate.spin, 0)
  crate:set_spin(-90)
  t:step(10)
  t:near(crate.spin, -90, 0.1)
end

function tests.a_slot_is_read_by_its_name_and_is_a_value_only_if_the_kind_has_one(t)
  local hero = t:join().body
  t:step(6)
  assert(hero:slot("ticks") == 6 and math.type(hero:slot("ticks")) == "integer" and hero.values.ticks == nil)
  assert(hero:slot("shared") == 1.5 and hero.values.shared == 1.5)
  hero.values.shared = 10
  t:step()
  t:equal(hero:slot("shared"), 10.25)
end

function tests.contacts_and_rays_name_the_part(t)
  t.match:spawn{ kind = "boss", at = {12, 8} }
  t:equal(t.match:cast_ray({5, 8}, {12, 8}).party.part, "weakspot")
  t:equal(t.match:cast_ray({20, 8}, {12, 8}).party.part, nil)
  t:equal(t.match:cast_ray({5, 8}, {-5, 8}).party.part, nil)
  for _, shot in ipairs{ { 9, 6 }, { 15, -6 }, { 1, -6 } } do
    t.match:spawn{ kind = "pellet", at = {shot[1], 8}, velocity = {shot[2], 0} }
    t:step(30)
  end
  local touched = t.match.state.touched
  t:equal(#touched, 3)
  assert(touched[1].kind == "boss" and touched[1].part == "weakspot")
  assert(touched[2].kind == "boss" and touched[2].part == nil)
  assert(touched[3].kind == "edge" and touched[3].part == nil)
end

function tests.an_attached_body_turns_with_its_carrier_only_if_asked(t)
  local carrier, turning, level = crate_at(t, {8, 8}), crate_at(t, {2, 2}), crate_at(t, {4, 2})
  turning:attach(carrier, {2, 0}, { turns = true })
  level:attach(carrier, {2, 0}, {})
  carrier:set_angle(90)
  t:step()
  t:near(turning.position, {8, 10})
  t:near(turning.angle, 90)
  t:near(level.position, {10, 8})
  t:near(level.angle, 0)
end

function tests.a_joint_is_listed_at_both_its_bodies_until_it_is_removed(t)
  local one, other = crate_at(t, {5, 5}), crate_at(t, {9, 5})
  t:equal(#one.joints, 0)
  local rope = one:add_joint{ type = "rope", at = {0.5, 0}, to = other, anchor = {0, 0.5} }
  local hinge = other:add_joint{ type = "hinge" }
  local first, second = table.unpack(other.joints)
  assert(first.id == rope and first.type == "rope" and first.body == one and first.to == other)
  t:near(first.at, {5.5, 5})
  t:near(first.anchor, {9, 5.5})
  assert(second.id == hinge and second.type == "hinge" and second.body == other and second.to == nil)
  other:remove_joint(first)
  assert(#one.joints == 0 and #other.joints == 1)
  other:remove_joint(rope) -- It is gone already, which is no error.
  other:remove_joint(hinge)
  t:equal(#other.joints, 0)
end

function tests.a_rope_holds_at_its_length_and_a_spring_returns_to_its_own(t)
  local tied, sprung = crate_at(t, {5, 3}), crate_at(t, {5, 12})
  tied:add_joint{ type = "rope", anchor = {4, 3}, length = 3 }
  sprung:add_joint{ type = "spring", anchor = {4, 12}, length = 4, frequency = 3, damping = 1 }
  tied:set_velocity{10, 0}
  t:step(60)
  t:near(tied.position, {7, 3}, 0.05)
  t:near(sprung.position, {8, 12}, 0.05)
end

function tests.a_motor_drives_to_the_limit_and_can_be_replaced_or_taken_away(t)
  local crate = crate_at(t, {5, 5})
  local slider = crate:add_joint{ type = "slider", axis = {0, 1}, limits = {-1, 2}, motor = 4 }
  t:step(60)
  t:near(crate.position, {5, 7}, 0.05)
  crate:set_motor(crate.joints[1], { speed = -4, force = 2 })
  t:step(30)
  t:near(crate.velocity, {0, -1}, 0.05)
  crate:set_motor(slider, nil)
  t:step(30)
  t:near(crate.velocity, {0, -1}, 0.05)
end

function tests.the_rules_hear_of_a_joint_that_breaks(t)
  local crate = crate_at(t, {5, 5})
  local rope = crate:add_joint{ type = "rope", anchor = {4, 5}, breaks_at = 100 }
  crate:set_velocity{1, 0}
  t:step(5)
  t:equal(#t.match.state.broken, 0)
  crate:set_velocity{10, 0}
  t:step(5)
  t:equal(#t.match.state.broken, 1)
  local joint = t.match.state.broken[1]
  assert(joint.id == rope and joint.body == crate and joint.to == nil and #crate.joints == 0)
  t:near(joint.anchor, {4, 5})
end

-- Fails the test unless the call raises an error that has this text.
local function refuses(text, call)
  local ok, message = pcall(call)
  assert(not ok, "there is no error, and it should say: " .. text)
  assert(message:find("^rules_test%.lua:%d+: ") and message:find(text, 1, true), message)
end

function tests.a_wrong_joint_is_refused(t)
  local crate, gone = crate_at(t, {5, 5}), crate_at(t, {9, 5})
  t.match:remove(gone)
  for text, def in pairs{
    ['add_joint: argument 1 must be a table'] = "hinge",
    ['add_joint: "type" must be a string'] = {},
    ['unknown type of joint "hing"; did you mean "hinge"?'] = { type = "hing" },
    ['unknown key "lenght"; did you mean "length"?'] = { type = "rope", lenght = 3 },
    ['a rope needs "to" or "anchor"'] = { type = "rope" },
    ['"length" has no effect on a hinge'] = { type = "hinge", length = 3 },
    ['"to" must be a Body'] = { type = "weld", to = 3 },
    ['cannot be joined to itself'] = { type = "weld", to = crate },
    ['is gone: ask `exists` first'] = { type = "weld", to = gone },
    ['"limits" must be two numbers'] = { type = "hinge", limits = 90 },
    ['must give the lower one first'] = { type = "hinge", limits = {90, 0} },
    ['"motor" must be a speed, or a table'] = { type = "hinge", motor = true },
    ['"breaks_at" must be from'] = { type = "hinge", breaks_at = 0 / 0 },
  } do
    refuses(text, function() crate:add_joint(def) end)
  end
  t:equal(#crate.joints, 0)
  for _ = 1, 6 do crate:add_joint{ type = "rope", anchor = {1, 1} } end
  refuses("up to 6 joints", function() crate:add_joint{ type = "hinge" } end)
end

function tests.other_wrong_arguments_are_refused(t)
  local hero, crate = t:join{ at = {2, 2} }.body, crate_at(t, {5, 5})
  local rope = crate:add_joint{ type = "rope", anchor = {1, 1} }
  refuses("remove_joint: argument 1 must be a Joint or its id", function() crate:remove_joint(hero) end)
  refuses("set_motor: the body has no such joint", function() hero:set_motor(rope, 3) end)
  refuses('"motor" has no effect on a rope', function() crate:set_motor(rope, 3) end)
  refuses('unknown key "sped"; did you mean "speed"?', function() crate:set_motor(rope, { sped = 3 }) end)
  refuses('unknown slot "tick"; did you mean "ticks"?', function() hero:slot("tick") end)
  refuses('unknown slot "ticks"; there are none', function() crate:slot("ticks") end)
  refuses('unknown key "turn"; did you mean "turns"?', function() crate:attach(hero, nil, { turn = true }) end)
  refuses("attach: argument 3 must be a table", function() crate:attach(hero, {1, 0}, true) end)
  refuses("set_spin", function() crate.spin = 3 end)
  refuses("add_joint", function() crate.joints = {} end)
  t:step(5) -- A motor that was refused must not have stayed on the rope.
  t:near(crate.position, {5, 5})
end

return tests
