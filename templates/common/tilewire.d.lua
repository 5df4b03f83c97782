---@meta
-- The types of Tilewire's Lua API, for editors that use the Lua Language Server. The server never runs this file.
-- Lengths are in tiles, times in seconds, and angles in degrees, clockwise from the x axis. y points down.

---------------------------------------------------------------- Geometry

---A point, a direction or a velocity. It is a copy, so changing it changes no body.
---@class Vec2
---@field x number
---@field y number
---@operator add(Point): Vec2
---@operator sub(Point): Vec2
---@operator mul(number): Vec2
---@operator div(number): Vec2
---@operator unm: Vec2
local Vec2 = {}

---@alias Point Vec2|[number, number]|{ x: number, y: number }

---@return number
function Vec2:length() end

---The vector scaled to length 1, or zero if it has no length.
---@return Vec2
function Vec2:unit() end

---@return number degrees From -180 to 180.
function Vec2:angle() end

---@param other Point
---@return number
function Vec2:dot(other) end

---@param x number
---@param y number
---@return Vec2
---@overload fun(point: Point): Vec2
function vec2(x, y) end

---The unit vector at an angle.
---@param degrees number
---@return Vec2
function direction(degrees) end

---@class Rect
---@field x number Its left side.
---@field y number Its upper side.
---@field width number
---@field height number
---@field right number
---@field bottom number
---@field centre Vec2
local Rect = {}

---@alias Area Rect|[number, number, number, number]|{ x: number, y: number, width: number, height: number }

---@param other Area
---@return boolean
function Rect:overlaps(other) end

---A column and a row of the map.
---@class Cell
---@field x integer
---@field y integer

---@alias CellPlace Cell|[integer, integer]

---@class Input
---@field move Vec2 Each axis from -1 to 1.
---@field aim Vec2 A direction, or zero for none.
---@field buttons table<string, boolean> Whether each of the game's buttons is down.

---@alias InputDef Input|{ move?: Point, aim?: Point, buttons?: string[] }
---@alias Value number|string|boolean
---@alias Values table<string, Value?>
---A name such as "wall" or "enemy:tank", a list of names, or an integer mask.
---@alias Categories string|string[]|integer

---------------------------------------------------------------- Rules

---The table that the rules return. Every handler is optional.
---@class Game
---@field rules? table<string, any> The keys that `[rules]` in the game file may have, with their defaults.
---@field on_start? fun(match: Match) The world has been set up, for a new match, a new round or another map.
---@field on_reload? fun(match: Match) Under `dev`, the rules have been saved.
---@field on_tick? fun(match: Match) After each step and its events.
---@field on_time_up? fun(match: Match) Unless this ends the round, the best score wins.
---@field on_join? fun(match: Match, player: Player) The player has a team, and is spawned afterwards.
---@field on_spawn? fun(match: Match, body: Body) A player has been given a body.
---@field on_leave? fun(match: Match, player: Player) The player and its body are about to be removed.
---@field on_message? fun(match: Match, player: Player, message: Message) Do not trust the content.
---@field on_contact_begin? fun(match: Match, contact: Contact)
---@field on_contact_update? fun(match: Match, contact: Contact)
---@field on_contact_end? fun(match: Match, contact: Contact) Its bodies may have been removed.
---@field on_ray? fun(match: Match, shot: RayShot) For each ray of a weapon, and each body that a swing hits.
---@field on_joint_break? fun(match: Match, joint: Joint) Its bodies may have been removed.
---@field on_remove? fun(match: Match, body: Body, why: Removal) The body can still be read.
---@field on_crushed? fun(match: Match, body: Body): boolean? Return false to keep the body.
---@field on_map_unload? fun(match: Match, next: string) The match is about to leave its map. Bodies can still be read.
---@field on_map_load? fun(match: Match) The match is on another map, and the players have spawned.
---@field on_join_request? fun(match: Match, request: JoinRequest): string|false|nil Return a reason, or false, to refuse the person.
---@field on_think? fun(match: Match, player: Player): InputDef? Return a bot's input for the next tick.
---@field on_chat? fun(match: Match, player: Player, text: string, to_team: boolean): string|false|nil
---@field on_admin_message? fun(match: Match, message: Message) It has come through the admin API.

---@class JoinRequest
---@field name string
---@field account string The `sub` claim of the join token, or "".
---@field data string The `data` claim of the join token.
---@field team string? The team that the person asks for.

---@alias Removal "by_mode"|"touched"|"expired"|"left_map"|"crushed"

---@class Match
---@field name string The name by which players join it.
---@field map string The present map, as the game file names it.
---@field tick integer The tick that has just been stepped.
---@field level Level
---@field status Status
---@field players Player[]
---@field values Values All clients see these. They last from round to round.
---@field rules table<string, any> The game file's `[rules]`, with the script's defaults.
---@field state table Yours, for whatever must outlast a reload.
local Match = {}

---@alias BodyDef { kind: string, at?: Point, velocity?: Point, angle?: number, team?: string, tag?: integer, shooter?: Body }
---@alias TileDef { cell: CellPlace, tile_class: string, gid?: integer, layer?: string }
---It finds what the body `as` collides with, or else the categories in `only`, or else all but sensors.
---@alias Query { as?: Body, only?: Categories }
---A function, or the name of one in the script's table, which then follows a reload.
---@alias TimerAction string|fun(match: Match)

---The bodies of a kind, or all bodies, oldest first.
---@param kind? string
---@return Body[]
function Match:bodies(kind) end

---The body with an id. It may no longer exist.
---@param id integer
---@return Body
function Match:body(id) end

---The oldest body with a tag.
---@param tag integer
---@return Body?
function Match:tagged(tag) end

---@param id integer
---@return Player?
function Match:player(id) end

---The map's objects of a Tiled class, or all of them.
---@param class? string
---@return MapObject[]
function Match:objects(class) end

---The map's object with an id. A Tiled property that refers to an object holds its id.
---@param id integer
---@return MapObject?
function Match:object(id) end

---The body that was made from an object in this round, unless it has been removed.
---@param object MapObject
---@return Body?
function Match:body_of(object) end

---The bodies in a circle or a rectangle, oldest first.
---@param centre Point
---@param radius number
---@param query? Query
---@return Body[]
---@overload fun(self: Match, area: Area, query?: Query): Body[]
function Match:overlapping(centre, radius, query) end

---The first body, tile or closed edge between two points.
---@param from Point
---@param to Point
---@param query? Query
---@return RayHit?
function Match:cast_ray(from, to, query) end

---The input that takes a body toward a point, for `steer` or `on_think`. It is nil if there is no way.
---@param body Body
---@param target Point
---@param options? { through?: string[] } Tile classes that the body can clear away, as by shooting.
---@return Input? input
---@return "moving"|"arrived"|"searching"|"unreachable" status
function Match:way_to(body, target, options) end

---A random place in an area where a body of this kind fits.
---@param kind string
---@param area Area
---@return Vec2
function Match:free_place(kind, area) end

---@param def BodyDef
---@return Body
function Match:spawn(def) end

---Removes a body, or the tiles of a contact, if they still exist.
---@param what Body|Party
function Match:remove(what) end

---@param def TileDef
---@return boolean placed False if the tile would overlap a body that it stops.
function Match:set_tile(def) end

---@param cell CellPlace
---@param tile_class string
function Match:clear_tile(cell, tile_class) end

---Calls a function once. A new round cancels all timers.
---@param seconds number
---@param action TimerAction
---@return integer timer
function Match:after(seconds, action) end

---Calls a function again and again, first after one period.
---@param seconds number
---@param action TimerAction
---@return integer timer
function Match:every(seconds, action) end

---@param timer integer
function Match:cancel(timer) end

---A number from `least` up to `most`, or from 0 up to 1, by the match's seed.
---@param least? number
---@param most? number
---@return number
function Match:random(least, most) end

---A value of the match if it is a number, or else 0.
---@param name string
---@return number
function Match:number(name) end

---A value of the match if it is text, or else "".
---@param name string
---@return string
function Match:text(name) end

---@param name string
---@param value Value
function Match:set(name, value) end

---@param name string
function Match:erase(name) end

---Sends a message to all clients, or to one team.
---@param message MessageDef
---@overload fun(self: Match, team: string, message: MessageDef)
function Match:send(message) end

---Shows everyone a line of text.
---@param text string
function Match:announce(text) end

---@param name string
---@return boolean
function Match:has_sound(name) end

---Plays one of the game's sounds, everywhere or at a place.
---@param name string
---@param at? Point
function Match:play_sound(name, at) end

---@param scorer Player|string|nil A player or a team. With nil, nothing happens.
---@param points integer
function Match:add_score(scorer, points) end

---@param winner Player|string|nil A player or a team. nil is a draw.
---@param reason? string
function Match:end_round(winner, reason) end

---Moves to one of the game's `maps` at the end of this tick. The round goes on.
---@param name string
function Match:load_map(name) end

---@class LeaderboardEntry
---@field name string
---@field score number

---Submits a score to one of the game's leaderboards, which keeps each player's best. A bot's is left out.
---@param board string
---@param player Player
---@param score number
function Match:submit_score(board, player, score) end

---Calls a function in a later tick with the best entries of a leaderboard, best first.
---@param board string
---@param count integer From 1 to 100.
---@param callback fun(entries: LeaderboardEntry[])
function Match:top(board, count, callback) end

---There is one object for each body, so it can be compared, and be the key of a table.
---@class Body
---@field id integer
---@field exists boolean False once it has been removed.
---@field kind string
---@field team string?
---@field player Player? The player who controls it.
---@field owner Player? The player who fired it.
---@field tag integer?
---@field object MapObject? The Tiled object that it was made from.
---@field position Vec2
---@field velocity Vec2
---@field angle number
---@field facing Vec2 The unit vector at its angle.
---@field spin number In degrees a second.
---@field bounds Rect
---@field type "dynamic"|"kinematic"|"static"
---@field input Input Its input in the last tick.
---@field carrier Body? The body that it is attached to.
---@field joints Joint[] Those that were added to it or end at it, oldest first.
---@field part string? The part of it in the latest contact or ray that had this body. Its own shape is nil.
---@field values Values Clients see these.
---@field is_body boolean True. It is false for the tiles or the edge in a contact.
---@field cells Cell[] Empty.
local Body = {}

---Whether a button went down in the last tick.
---@param button string
---@return boolean
function Body:pressed(button) end

---@param button string
---@return boolean
function Body:held(button) end

---@param position Point
function Body:teleport(position) end

---@param velocity Point
function Body:set_velocity(velocity) end

---@param degrees number
function Body:set_angle(degrees) end

---@param degrees_a_second number
function Body:set_spin(degrees_a_second) end

---@param impulse Point
function Body:apply_impulse(impulse) end

---@param type "dynamic"|"kinematic"|"static"
function Body:set_type(type) end

---For a player's body, use the player's `set_team`.
---@param team string?
function Body:set_team(team) end

---@param categories Categories
function Body:set_category(categories) end

---@param categories Categories
function Body:set_collides(categories) end

---@param categories Categories
function Body:set_contacts(categories) end

---@param group integer 0 for none.
function Body:set_group(group) end

---Restores the category, the masks and the group of its kind.
function Body:reset_filter() end

---A value if it is a number, or else 0.
---@param name string
---@return number
function Body:number(name) end

---A value if it is text, or else "".
---@param name string
---@return string
function Body:text(name) end

---Sets a value, and who may see it.
---@param name string
---@param value Value
---@param audience? "everyone"|"team"|"owner"
function Body:set(name, value, audience) end

---@param name string
function Body:erase(name) end

---Adds to a value. A missing one counts as 0.
---@param name string
---@param amount number
---@return number sum
function Body:add(name, amount) end

---A slot of its controller.
---@param name string
---@return number
function Body:slot(name) end

---Makes it follow another body, and collide with nothing until it is detached.
---@param carrier Body
---@param offset? Point
---@param options? { turns?: boolean } With `turns`, the offset and the body turn as the carrier does.
function Body:attach(carrier, offset, options) end

function Body:detach() end

---@alias JointType "hinge"|"slider"|"rope"|"spring"|"weld"
---A speed in degrees or tiles a second, and the most force or torque. A number is the speed.
---@alias Motor number|{ speed: number, force?: number }
---`at` is a point on this body. The other end is `anchor`, on the body `to` or else on the map.
---@alias JointDef { type: JointType, at?: Point, to?: Body, anchor?: Point, limits?: [number, number], motor?: Motor, axis?: Point, length?: number, frequency?: number, damping?: number, breaks_at?: number }

---Joins it to another body or to the map, where they are now. Up to 6 joints can be added to one body.
---@param def JointDef
---@return integer id
function Body:add_joint(def) end

---Removes one of its joints, if that still exists.
---@param joint Joint|integer
function Body:remove_joint(joint) end

---Replaces the motor of one of its hinges or sliders. nil takes the motor away.
---@param joint Joint|integer
---@param motor Motor?
function Body:set_motor(joint, motor) end

---Sets the input of a body that has no player, until the next call.
---@param input InputDef
function Body:steer(input) end

---While it is frozen, its input is ignored.
---@param frozen boolean
function Body:freeze(frozen) end

---A joint as it was when it was read.
---@class Joint
---@field id integer
---@field type JointType
---@field body Body The body that it was added to.
---@field to Body? The other body, or nil for the map.
---@field at Vec2 Its end on `body`, in map coordinates.
---@field anchor Vec2 Its other end, in map coordinates.

---There is one object for each player, so it can be compared, and be the key of a table.
---@class Player
---@field id integer
---@field exists boolean False once the player has left.
---@field name string
---@field account string The `sub` claim of the join token, or "".
---@field data string The `data` claim of the join token.
---@field saved table Numbers, text, booleans and tables that last from one visit to the next. Up to 16 KiB as JSON.
---@field team string?
---@field score integer
---@field body Body?
---@field bot boolean True if the server plays it.
local Player = {}

---@param team string?
function Player:set_team(team) end

---Gives the player a new body, in place of the old one.
---@param def? { at?: Point, kind?: string }
---@return Body
function Player:spawn(def) end

---@param seconds number
function Player:respawn_in(seconds) end

---@param message MessageDef
function Player:send(message) end

---Shows a question with a button for each choice. A later question takes its place.
---@param question string
---@param choices string[]
---@param callback fun(choice: string, index: integer)
function Player:ask(question, choices, callback) end

---@param why string
function Player:kick(why) end

---@class Level
---@field tick_rate integer
---@field gravity Vec2
---@field teams string[]
---@field player_teams string[] The teams that people may join.
---@field buttons string[]
---@field bounds Rect
local Level = {}

---The next team in the game file's order. With two teams, it is the other one.
---@param team string?
---@return string?
function Level:opponent(team) end

---@param point Point
---@return Cell
function Level:cell_at(point) end

---@param cell CellPlace
---@return Rect
function Level:area_of(cell) end

---The tile classes in a cell.
---@param cell CellPlace
---@return string[]
function Level:classes(cell) end

---@param cell CellPlace
---@param tile_class string
---@return boolean
function Level:has(cell, tile_class) end

---Whether an area has a tile that would stop a body of this kind, or reaches outside the map.
---@param area Area
---@param kind string
---@param team? string
---@return boolean
function Level:blocked(area, kind, team) end

---@class Status
---@field phase "waiting"|"countdown"|"playing"|"result"
---@field round integer
---@field ends integer? The tick at which the phase ends.
---@field scores table<string, integer> By team.
---@field winning_team string?
---@field winning_player Player?
---@field reason string
local Status = {}

---@param team string
---@return integer
function Status:score(team) end

---@class MapObject
---@field id integer
---@field name string
---@field type string Its class in Tiled.
---@field layer string
---@field bounds Rect
---@field points Vec2[]
---@field properties Values

---@class Message
---@field name string
---@field data string

---@alias MessageDef { name: string, data?: string }|[string, string?]

---Tiles or the map's edge, as one side of a contact. A body there is a `Body`.
---@class Party
---@field kind string The tile class, or "edge".
---@field is_body boolean False.
---@field cells Cell[]
---@field team string?
---@field id nil
---@field player nil
---@field owner nil
---@field tag nil
---@field part nil

---@class Contact
---@field phase "begin"|"update"|"end"
---@field a Body
---@field b Body|Party
---@field solid boolean False if they pass through each other.
---@field point Vec2
---@field normal Vec2 From `a` to `b`.
---@field impulse number
local Contact = {}

---The two sides in this order if they are of these kinds, and otherwise nil. For a tile class, a side is a `Party`.
---@param first string
---@param second string
---@return Body? first
---@return Body second
function Contact:between(first, second) end

---@class RayHit
---@field party Body|Party
---@field point Vec2
---@field normal Vec2
---@field distance number

---@class RayShot
---@field shooter Body
---@field weapon integer Its place in the kind's `weapons`, from 1.
---@field from Vec2
---@field to Vec2
---@field hit Body|Party|nil

---------------------------------------------------------------- Controllers and vetoes

---The table that a controller's script returns.
---@class Controller
---@field base? "top-down"|"platformer" It runs first, and reads its own keys of `move`.
---@field settings? table<string, Value> The script's own keys of `move`, with their defaults.
---@field slots? string[] The numbers that it keeps from tick to tick. Nothing else lasts.
---@field drive fun(body: DrivenBody) Runs once a tick for each body, before the physics.

---The function that a veto's script returns. True lets the two pass through each other.
---@alias Veto fun(self: StepBody, other: StepBody, normal: Vec2): boolean

---@class StepBody
---@field kind string
---@field team string?
---@field position Vec2
---@field velocity Vec2
---@field angle number
---@field facing Vec2 The unit vector at its angle.
---@field spin number In degrees a second.
---@field bounds Rect
---@field values Values Only the rules can set them.
---@field slots table<string, number> Only its controller can set them. One of another kind's slots reads as 0.
---@field input Input
local StepBody = {}

---A value if it is a number, or else 0.
---@param name string
---@return number
function StepBody:number(name) end

---@param button string
---@return boolean
function StepBody:held(button) end

---Whether a button went down in this tick.
---@param button string
---@return boolean
function StepBody:pressed(button) end

---@class DrivenBody: StepBody
---@field slots table<string, number> Each starts at 0, and is rounded to a multiple of 1/4096.
---@field settings table<string, any>
---@field tick integer The tick that is being stepped.
---@field climbing boolean Whether the built-in platformer has it on a surface with `climb`.
---@field dt number The length of a tick.
---@field gravity Vec2 The step adds it after the controller has run.
---@field cell_size Vec2
local DrivenBody = {}

---Whether an area has a tile that stops this body, or reaches outside the map.
---@param area Area
---@return boolean
function DrivenBody:blocked(area) end

---What the body stands on. Of two surfaces, the sign of `heading` picks the one that rises that way.
---@param heading? number
---@return Ground?
function DrivenBody:ground(heading) end

---The surface under its centre or, if it is seen from the side, the one that it stands on.
---@return Surface
function DrivenBody:surface() end

---The tile classes at a point, in the game file's order.
---@param point Point
---@return string[]
function DrivenBody:classes_at(point) end

---The tile classes that it overlaps or, if it is seen from the side, stands on.
---@return string[]
function DrivenBody:classes_under() end

---The first thing between two points that it collides with. Clients predict moving bodies only within about 3 tiles.
---@param from Point
---@param to Point
---@return StepRayHit?
function DrivenBody:cast_ray(from, to) end

---All that it rests against or overlaps: tiles, then the edge, and then bodies, oldest first.
---@return Touching[]
function DrivenBody:touching() end

---@param velocity Point
function DrivenBody:set_velocity(velocity) end

---Adds the impulse, divided by its mass, to its velocity.
---@param impulse Point
function DrivenBody:apply_impulse(impulse) end

---Turns it to an angle, and stops its spin.
---@param degrees number
function DrivenBody:face(degrees) end

---It has an effect only on a kind with `fixed_rotation = false`.
---@param degrees_a_second number
function DrivenBody:set_spin(degrees_a_second) end

---Lets it fall through the one-way tiles and bodies that it stands on.
function DrivenBody:drop_through() end

---@class Ground
---@field normal Vec2
---@field velocity Vec2

---@class Surface
---@field speed number Multiplies the top speed. 1 on plain ground.
---@field grip number Multiplies acceleration and drag. 1 on plain ground.
---@field push Vec2 A velocity that is added, as by a conveyor.
---@field climb boolean

---A body, tiles or the map's edge, as a controller sees it.
---@class StepParty
---@field kind string The kind, the tile class, or "edge".
---@field is_body boolean
---@field team string?
---@field tag integer?
---@field part string?

---@class StepRayHit
---@field party StepParty
---@field point Vec2
---@field normal Vec2
---@field distance number

---@class Touching
---@field party StepParty
---@field normal Vec2 From the body to the party.
---@field solid boolean False if they pass through each other.

---------------------------------------------------------------- Tests

---The table that a `*_test.lua` file returns. Each function runs in a new match.
---@alias Tests table<string, fun(t: Test)>

---@class Test
---@field match Match
---@field messages SentMessage[] All that the rules have sent.
---@field announcements string[]
local Test = {}

---@class SentMessage
---@field name string
---@field data string
---@field player Player? Set if it went to one player.
---@field team string? Set if it went to one team.

---@param def? { name?: string, team?: string, kind?: string, at?: Point, account?: string, data?: string }
---@return Player player It is nil if `on_join_request` refuses.
function Test:join(def) end

---@param player Player
function Test:leave(player) end

---Sets a player's input, until the next call.
---@param player Player
---@param input InputDef
function Test:input(player, input) end

---Passes a player's message to `on_message`.
---@param player Player
---@param message MessageDef
function Test:send(player, message) end

---Says a line in the chat.
---@param player Player
---@param text string
---@param to_team? boolean
---@return string? relayed
function Test:chat(player, text, to_team) end

---Answers the question that a player has been asked.
---@param player Player
---@param index integer
function Test:answer(player, index) end

---Passes a message to `on_admin_message`.
---@param message MessageDef
function Test:admin_message(message) end

---@param ticks? integer 1 by default.
function Test:step(ticks) end

---Steps until the function returns true. The test fails if it has not by `max_ticks`, or in 10 s of the match.
---@param done fun(): any
---@param max_ticks? integer
---@return integer ticks
function Test:step_until(done, max_ticks) end

---@param actual any
---@param expected any
function Test:equal(actual, expected) end

---@param actual number|Point
---@param expected number|Point
---@param tolerance? number 0.01 by default.
function Test:near(actual, expected, tolerance) end
