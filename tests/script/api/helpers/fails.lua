-- Fails the test unless `action` raises an error that has the line and this text.
return function(text, action)
  local ok, message = pcall(action)
  assert(not ok, "there is no error, and it should say: " .. text)
  assert(message:find("^[%w_]+%.lua:%d+: "), "the error has no line: " .. message)
  assert(message:find(text, 1, true), message)
end
