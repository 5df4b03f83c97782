-- Returns a function that tries one more random pattern on a random text, and returns a digest of all results so far.
-- It uses only plain Lua, so any Lua 5.4 can give the right digest.
local state, digest = 1, 0

local function draw(count)
  state = state * 6364136223846793005 + 1442695040888963407
  return (state >> 33) % count + 1
end

local function pick(list) return list[draw(#list)] end

local classes = { "a", "a", "b", ".", ".", " ", "%a", "%A", "%c", "%d", "%g", "%l", "%p", "%s", "%S", "%u", "%w", "%x",
  "%(", "%%", "%.", "]", "\0", "\200", "[ab]", "[^a]", "[a-c1]", "[c-a]", "[]a]", "[^]]", "[%s%d-]", "[\128-\255]" }
local others = { "()", "%b()", "%baa", "%f[%w]", "%f[^a]", "%f[\0]", "$a", "a^" }
local letters = { "a", "a", "a", "b", "b", " ", " ", "F", "1", "(", ")", "%", ".", "]", "-", "$", "^", "\n",
  "\0", "\200" }

local function items(count)
  local text = ""
  for _ = 1, count do
    text = text .. (draw(8) == 1 and pick(others) or pick(classes) .. pick{ "", "*", "*", "+", "-", "-", "?" })
  end
  return text
end

local function pattern()
  local middle = draw(2) == 1 and items(1) or "(" .. items(draw(2)) .. ")" .. items(draw(2) - 1) .. pick{ "", "", "%1" }
  return pick{ "", "", "^" } .. items(draw(3) - 1) .. middle .. pick{ "", "", "$" }
end

local function note(...)
  for _, value in ipairs{ select("#", ...), ... } do
    for _, byte in ipairs{ (type(value) .. value):byte(1, -1) } do digest = digest * 1000003 + byte end
  end
end

return function()
  local text, search = "", pattern()
  for _ = 2, draw(16) do text = text .. pick(letters) end
  local from = pick{ 1, 1, 1, 0, 3, -2, -99, #text + 1, #text + 2 }
  note(text:find(search, from))
  note(text:find(pick(letters):rep(draw(3) - 1), from, true))
  note(text:match(search, from))
  for first, second in text:gmatch(search, from) do note(first, second) end
  note(text:gsub(search, pick{ "", "<%0%1%%>", 7, { a = "x", [1] = 2, b = false }, note }, pick{ 99, 99, 1, 0 }))
  return digest
end
