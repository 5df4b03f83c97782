-- The rules of the race. They run only on the server.

---@type Game
local game = { rules = { laps = 5 } }

local COLOURS = 6 -- The car's pictures in game.toml
local SKID_SPEED = 2.5 -- A car that slides sideways faster than this leaves marks
local CRASH_IMPULSE = 2 -- A softer bump makes no sound

local function finish_lap(match, car, progress)
  local seconds = math.floor((match.tick - progress.lap_start) / match.level.tick_rate * 100) / 100
  progress.lap_start = match.tick
  if car.values.best_time == 0 or seconds < car.values.best_time then car.values.best_time = seconds end
  match:play_sound("lap", car.position)
  if car.values.lap >= match.rules.laps then return match:end_round(car.player, "laps") end
  if car:add("lap", 1) == match.rules.laps then match:announce(car.player.name .. " is on the last lap") end
end

-- Only the next checkpoint counts, so neither a short cut nor driving backward makes a lap.
local function follow_progress(match, car)
  local checkpoints, progress = match.state.checkpoints, match.state.progress[car.player]
  progress.lap_start = progress.lap_start or match.tick
  if not car.bounds:overlaps(checkpoints[progress.next].bounds) then return end
  match:add_score(car.player, 1)
  if progress.next == #checkpoints then finish_lap(match, car, progress) end
  progress.next = progress.next % #checkpoints + 1
end

local function leave_skid_marks(match, car)
  if car:slot("slide") < SKID_SPEED or match.tick % 2 ~= 0 then return end
  match:spawn{ kind = "skid_mark", at = car.position - car.facing * 0.4, angle = car.velocity:angle() }
  if match.tick % 12 == 0 then match:play_sound("skid", car.position) end
end

function game.on_start(match)
  match.values.laps = match.rules.laps
  match.state.progress = {} -- For each player, the next checkpoint and the tick at which the lap began
  -- These are rectangles in the map, with the property `order`. The last is the finish line.
  match.state.checkpoints = match:objects("checkpoint")
  table.sort(match.state.checkpoints, function(a, b) return a.properties.order < b.properties.order end)
end

function game.on_spawn(match, car)
  car.values.colour = (car.player.id - 1) % COLOURS
  match.state.progress[car.player] = { next = 1 }
end

function game.on_tick(match)
  if match.status.phase ~= "playing" then return end
  for _, car in ipairs(match:bodies("car")) do
    follow_progress(match, car)
    leave_skid_marks(match, car)
  end
end

function game.on_contact_begin(match, contact)
  if contact:between("car", "boost") then match:play_sound("boost", contact.point) end
  if contact.impulse > CRASH_IMPULSE then match:play_sound("crash", contact.point) end
end

return game
