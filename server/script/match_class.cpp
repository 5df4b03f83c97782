// `Match` in Lua.
#include <algorithm>

#include "lua/geometry.hpp"
#include "script/records.hpp"
#include "script/values.hpp"

namespace tilewire::lua {
namespace {

constexpr std::int64_t max_points = std::int64_t{1} << 40;

std::string_view text_or_empty(const Argument& value) { return value.is_nil() ? "" : value.text(); }

template <class Id>
Id to_id(const Argument& value) {
  return static_cast<Id>(value.integer(0, UINT32_MAX));
}

BodyDef to_body_def(const Argument& table) {
  table.allow_keys({"kind", "at", "velocity", "angle", "team", "tag", "shooter"});
  BodyDef def{.kind = std::string(table.field("kind").text()), .team = to_team(table.field("team"))};
  if (const Argument at = table.field("at"); !at.is_nil()) def.at = to_vec2(at);
  if (const Argument velocity = table.field("velocity"); !velocity.is_nil()) def.velocity = to_vec2(velocity);
  if (const Argument angle = table.field("angle"); !angle.is_nil()) def.angle = angle.real();
  if (const Argument tag = table.field("tag"); !tag.is_nil()) def.tag = tag.integer();
  if (const Argument shooter = table.field("shooter"); !shooter.is_nil()) def.shooter = to_body(shooter).id();
  return def;
}

TileDef to_tile_def(const Argument& table) {
  table.allow_keys({"cell", "tile_class", "gid", "layer"});
  TileDef def{to_cell(table.field("cell")), std::string(table.field("tile_class").text())};
  if (const Argument gid = table.field("gid"); !gid.is_nil()) def.gid = to_id<std::uint32_t>(gid);
  if (const Argument layer = table.field("layer"); !layer.is_nil()) def.layer = layer.text();
  return def;
}

Query to_query(const Argument& table) {
  Query query;
  if (table.is_nil()) return query;
  table.allow_keys({"as", "only"});
  if (const Argument as = table.field("as"); !as.is_nil()) query.as = to_body(as).id();
  if (const Argument only = table.field("only"); !only.is_nil()) query.only = to_categories(only);
  return query;
}

std::vector<Body> find_overlapping(Match& match, Call call) {
  if (call[3].type() == LUA_TNUMBER)
    return match.overlapping(to_vec2(call[2]), call[3].real(), to_query(call[4]));
  return match.overlapping(to_rect(call[2]), to_query(call[3]));
}

std::int64_t start_timer(Call call, bool repeats) {
  return static_cast<std::int64_t>(
      Runtime::of(call).start_timer(call, Seconds(call[2].number()), repeats, call[3]));
}

/// Pushes the input, or nil if there is no way, and then the status.
Pushed push_way(Match& match, Call call) {
  constexpr std::array statuses{"moving", "arrived", "searching", "unreachable"};
  const bool has_options = !call[4].is_nil();
  const Body body = to_body(call[2]);
  const Vec2 target = to_vec2(call[3]);
  WayOptions options;
  if (has_options) {
    call[4].allow_keys({"through"});
    if (const Argument through = call[4].field("through"); !through.is_nil())
      options.through = through.words();
  }
  const Way way = match.way_to(body, target, options);
  if (way.status == WayStatus::unreachable) {
    push(call, std::nullopt);
  } else {
    push_input(call, way.input, match.level().buttons());
  }
  push(call, statuses.at(number(way.status)));
  return {2};
}

void send_message(Match& match, Call call) {
  if (lua_gettop(call.lua) < 3) {
    match.send(to_message(call[2]));
    return;
  }
  const Message message = to_message(call[3]);
  match.send(to_team(call[2]), message);
}

/// For an argument that may also be a player.
Team to_team_or_explain(const Argument& value) {
  try {
    return to_team(value);
  } catch (const Error& failure) {
    const std::vector<Player> players = Runtime::of({value.lua()}).match().players();
    if (std::ranges::none_of(players, [&](const Player& player) { return player.name() == value.text(); }))
      throw;
    const std::string error = failure.what();
    throw Error(error + (error.ends_with('?') ? "" : ".") + " For a player, pass the Player, not its name");
  }
}

/// Calls `use` with the `PlayerId` or the `Team` that the value is.
template <class Use>
void with_player_or_team(const Argument& value, Use use) {
  if (const Player* player = object_in<Player>(value)) {
    use(player->id());
  } else if (value.is_nil() || value.type() == LUA_TSTRING) {
    use(to_team_or_explain(value));
  } else {
    value.refuse("a Player or the name of a team");
  }
}

void submit_to_board(Match& match, Call call) {
  const std::string_view board = call[2].text();
  const Player player = to_player(call[3]);
  match.submit_score(board, player, call[4].number());
}

void ask_for_top(Match& match, Call call) {
  const std::string_view board = call[2].text();
  const auto count = static_cast<int>(call[3].integer(1, Match::max_top_entries));
  match.top(board, count, [answer = Runtime::of(call).keep_function(call[4])](const auto& entries) {
    answer([&](Call later) { push(later, entries); });
  });
}

void set_state(Call call) {
  if (call[3].type() != LUA_TTABLE) call[3].refuse("a table");
  Runtime::of(call).keep(call, Kept::state);
}

std::vector<Member> match_queries() {
  using M = Members<Match>;
  return {
      M::field("players", [](Match& self) { return self.players(); }),
      M::field("tick", [](Match& self) { return number(self.tick()); }),
      M::field("rules", [](Match&, Call call) { return Runtime::of(call).push_kept(call, Kept::rules); }),
      M::writable_field(
          "state", [](Match&, Call call) { return Runtime::of(call).push_kept(call, Kept::state); },
          [](Match&, Call call) { set_state(call); }),
      M::field("values", [](Match& self) { return AsObject<ValuesOf<Match>>{{self}}; }),
      M::field("name", [](Match& self) { return self.name(); }),
      M::field(
          "map", [](Match& self) { return self.map(); }, "load_map"),
      M::field("level", [](Match&) { return AsObject<CurrentLevel>{}; }),
      M::field("status", [](Match& self) { return self.status(); }),
      M::method("bodies", [](Match& self, Call call) { return self.bodies(text_or_empty(call[2])); }),
      M::method("body",
                [](Match& self, Call call) {
                  return call[2].type() == LUA_TNUMBER ? self.body(to_id<BodyId>(call[2])) : to_body(call[2]);
                }),
      M::method("tagged", [](Match& self, Call call) { return self.tagged(call[2].integer()); }),
      M::method("player", [](Match& self, Call call) { return self.player(to_id<PlayerId>(call[2])); }),
      M::method("objects", [](Match& self, Call call) { return self.objects(text_or_empty(call[2])); }),
      M::method("object", [](Match& self, Call call) { return self.object(call[2].integer()); }),
      M::method("body_of",
                [](Match& self, Call call) { return self.body_of({.id = call[2].field("id").integer()}); }),
      M::method("overlapping", [](Match& self, Call call) { return find_overlapping(self, call); }),
      M::method("cast_ray",
                [](Match& self, Call call) {
                  const Vec2 from = to_vec2(call[2]);
                  const Vec2 to = to_vec2(call[3]);
                  return self.cast_ray(from, to, to_query(call[4]));
                }),
      M::method("way_to", [](Match& self, Call call) { return push_way(self, call); }),
      M::method("number", [](Match& self, Call call) { return Amount{self.number(call[2].text())}; }),
      M::method("text", [](Match& self, Call call) { return self.text(call[2].text()); }),
      M::method("has_sound", [](Match& self, Call call) { return self.has_sound(call[2].text()); })};
}

std::vector<Member> match_members() {
  using M = Members<Match>;
  std::vector<Member> members = match_queries();
  members.insert(
      members.end(),
      {M::method("free_place",
                 [](Match& self, Call call) { return self.free_place(call[2].text(), to_rect(call[3])); }),
       M::method("spawn", [](Match& self, Call call) { return self.spawn(to_body_def(call[2])); }),
       M::method("remove", [](Match& self, Call call) { self.remove(to_party(call[2])); }),
       M::method("set_tile", [](Match& self, Call call) { return self.set_tile(to_tile_def(call[2])); }),
       M::method("clear_tile",
                 [](Match& self, Call call) { self.clear_tile(to_cell(call[2]), call[3].text()); }),
       M::method("after", [](Match&, Call call) { return start_timer(call, false); }),
       M::method("every", [](Match&, Call call) { return start_timer(call, true); }),
       M::method("cancel",
                 [](Match& self, Call call) { self.cancel(static_cast<TimerId>(call[2].integer())); }),
       M::method("random",
                 [](Match& self, Call call) {
                   return call[2].is_nil() ? self.random() : self.random(call[2].number(), call[3].number());
                 }),
       M::method("set", [](Match& self, Call call) { set_value(self, call[2].text(), call[3]); }),
       M::method("erase", [](Match& self, Call call) { self.erase(call[2].text()); }),
       M::method("send", [](Match& self, Call call) { send_message(self, call); }),
       M::method("announce", [](Match& self, Call call) { self.announce(call[2].text()); }),
       M::method("play_sound",
                 [](Match& self, Call call) {
                   const std::string_view name = call[2].text();
                   call[3].is_nil() ? self.play_sound(name) : self.play_sound(name, to_vec2(call[3]));
                 }),
       M::method("add_score",
                 [](Match& self, Call call) {
                   const std::int64_t points = call[3].integer(-max_points, max_points);
                   with_player_or_team(call[2], [&](auto scorer) { self.add_score(scorer, points); });
                 }),
       M::method("submit_score", [](Match& self, Call call) { submit_to_board(self, call); }),
       M::method("top", [](Match& self, Call call) { ask_for_top(self, call); }),
       M::method("load_map", [](Match& self, Call call) { self.load_map(call[2].text()); }),
       M::method("end_round", [](Match& self, Call call) {
         with_player_or_team(call[2], [&](auto winner) { self.end_round(winner, text_or_empty(call[3])); });
       })});
  return members;
}

}  // namespace

template <>
const Class& class_for<ValuesOf<Match>>() {
  static const Class type = values_class<Match>();
  return type;
}

template <>
const Class& class_for<Match>() {
  static const Class type{.name = "Match", .members = match_members(), .own_data = "match.state"};
  return type;
}

}  // namespace tilewire::lua
