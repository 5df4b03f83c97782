#include "cli/test_match.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "match/api/arguments.hpp"
#include "script/records.hpp"
#include "script/script_mode.hpp"

namespace tilewire::lua {
namespace {

using cli::TestMatch;

constexpr double default_tolerance = 0.01;
constexpr double default_wait_seconds = 10;

struct Tester {
  TestMatch* test;
};

match::PlayerJoin to_player_join(const Argument& table) {
  match::PlayerJoin player;
  if (table.is_nil()) return player;
  table.allow_keys({"name", "team", "kind", "at", "account", "data"});
  for (const auto& [key, text] : {std::pair{"name", &player.name}, std::pair{"account", &player.account},
                                  std::pair{"data", &player.data}}) {
    if (const Argument given = table.field(key); !given.is_nil())
      *text = match::checked_text(given.text(), "join");
  }
  player.team = to_team(table.field("team"));
  if (const Argument kind = table.field("kind"); !kind.is_nil())
    player.kind = Runtime::of({table.lua()}).game().def().kind_named(kind.text());
  if (const Argument at = table.field("at"); !at.is_nil())
    player.at = match::checked_point(to_vec2(at), "join");
  return player;
}

std::int64_t step_until(TestMatch& test, Call call) {
  if (call[2].type() != LUA_TFUNCTION) call[2].refuse("a function");
  const auto usual = static_cast<std::int64_t>(default_wait_seconds * test.match().level().tick_rate());
  const std::int64_t most = call[3].is_nil() ? usual : call[3].integer(0, TestMatch::max_ticks);
  for (std::int64_t stepped = 0;; ++stepped, test.step()) {
    lua_pushvalue(call.lua, 2);
    lua_call(call.lua, 0, 1);
    if (lua_toboolean(call.lua, -1) != 0) return stepped;
    lua_pop(call.lua, 1);
    if (stepped == most) throw Error(fmt::format("step_until: it has not happened in {} ticks", most));
  }
}

std::string shown(const Argument& value) {
  luaL_tolstring(value.lua(), value.index(), nullptr);
  const std::string text(Argument(value.lua(), -1).text());
  return value.type() == LUA_TSTRING ? fmt::format("\"{}\"", text) : text;
}

void expect_equal(Call call) {
  lua_settop(call.lua, 3);
  if (lua_compare(call.lua, 2, 3, LUA_OPEQ) == 0)
    throw Error(fmt::format("expected {}, but it is {}", shown(call[3]), shown(call[2])));
}

void expect_near(Call call) {
  const double tolerance = call[4].is_nil() ? default_tolerance : call[4].number();
  if (call[3].type() == LUA_TNUMBER) {
    if (std::abs(call[2].number() - call[3].number()) <= tolerance) return;
  } else {
    const Vec2 expected = to_vec2(call[3]);
    if (length(to_vec2(call[2]) - expected) <= tolerance) return;
    push(call, expected);
    lua_replace(call.lua, 3);
  }
  throw Error(fmt::format("expected {} within {}, but it is {}", shown(call[3]), tolerance, shown(call[2])));
}

}  // namespace

void push(Call call, const TestMatch::Sent& sent) {
  static const Class type{"SentMessage", {optional_field("player"), optional_field("team")}};
  push_record(call, type, 4);
  set_field(call, "name", sent.message.name);
  set_field(call, "data", sent.message.data);
  set_field(call, "player", sent.player);
  set_field(call, "team", sent.team);
}

template <>
const Class& class_for<Tester>() {
  using M = Members<Tester>;
  static const Class type{
      "Test",
      {M::field("match", [](Tester&, Call call) { return Runtime::of(call).push_kept(call, Kept::match); }),
       M::field("messages", [](Tester& t) { return t.test->messages(); }),
       M::field("announcements", [](Tester& t) { return t.test->announcements(); }),
       M::method("join", [](Tester& t, Call call) { return t.test->join(to_player_join(call[2])); }),
       M::method("leave", [](Tester& t, Call call) { t.test->leave(to_player(call[2])); }),
       M::method("input",
                 [](Tester& t, Call call) {
                   const Player player = to_player(call[2]);
                   t.test->set_input(player, to_input(call[3], t.test->match().level().buttons()));
                 }),
       M::method("send",
                 [](Tester& t, Call call) {
                   const Player player = to_player(call[2]);
                   t.test->send(player, to_message(call[3]));
                 }),
       M::method("chat",
                 [](Tester& t, Call call) {
                   const Player player = to_player(call[2]);
                   return t.test->chat(player, call[3].text(), !call[4].is_nil() && call[4].flag());
                 }),
       M::method("answer",
                 [](Tester& t, Call call) {
                   const Player player = to_player(call[2]);
                   const std::int64_t choice = call[3].integer(1, match::Questions::max_choices);
                   t.test->answer(player, static_cast<std::size_t>(choice - 1));
                 }),
       M::method("admin_message", [](Tester& t, Call call) { t.test->send_as_admin(to_message(call[2])); }),
       M::method("step",
                 [](Tester& t, Call call) {
                   const std::int64_t ticks = call[2].is_nil() ? 1 : call[2].integer(0, TestMatch::max_ticks);
                   for (std::int64_t i = 0; i < ticks; ++i) t.test->step();
                 }),
       M::method("step_until", [](Tester& t, Call call) { return step_until(*t.test, call); }),
       M::method("equal", [](Tester&, Call call) { expect_equal(call); }),
       M::method("near", [](Tester&, Call call) { expect_near(call); })}};
  return type;
}

}  // namespace tilewire::lua

namespace tilewire::cli {

TestMatch::TestMatch(const LoadedGame& loaded, std::uint64_t seed, const lua::Runtime::Print& print)
    : state_({.game = loaded.game, .mode = loaded.mode, .name = "test", .seed = seed},
             {.on_event = [this](const match::AddressedEvent& addressed) { note(addressed); },
              .on_print = print}),
      runtime_(state_.script() != nullptr
                   ? state_.script()->runtime().shared_from_this()
                   : std::make_shared<lua::Runtime>(loaded.game, state_.match(), print)) {}

void TestMatch::push_tester(lua::Call call) { lua::push_object(call, lua::Tester{this}); }

void TestMatch::note(const match::AddressedEvent& addressed) {
  if (const auto* message = std::get_if<Message>(&addressed.event.content))
    messages_.push_back({*message, addressed.only_player, addressed.only_team});
  if (const auto* line = std::get_if<net::AnnouncementEvent>(&addressed.event.content))
    announcements_.push_back(line->text);
  if (const auto* line = std::get_if<ChatLine>(&addressed.event.content)) relayed_ = line->text;
}

std::optional<Player> TestMatch::join(match::PlayerJoin player) {
  if (std::cmp_greater_equal(state_.roster().people(), state_.game().max_players))
    throw Error(fmt::format("join: the match has its max_players of {}", state_.game().max_players));
  if (state_.refusal_of(player)) return std::nullopt;
  return match().player(state_.join(std::move(player)));
}

void TestMatch::leave(const Player& player) {
  inputs_.forget(player.id());
  state_.leave(player.id());
}

void TestMatch::set_input(const Player& player, const Input& input) {
  inputs_.set(state_.roster().at(player.id()).info.id, input);
}

void TestMatch::send(const Player& player, const Message& message) {
  net::check_message(message);
  state_.deliver(state_.roster().at(player.id()).info.id, message);
}

std::optional<std::string> TestMatch::chat(const Player& player, std::string_view text, bool to_team) {
  net::check_chat_text(text);
  state_.chat(state_.roster().at(player.id()).info.id, std::string(text), to_team);
  return std::exchange(relayed_, std::nullopt);
}

void TestMatch::send_as_admin(const Message& message) {
  net::check_message(message);
  state_.deliver_from_admin(message);
}

void TestMatch::step() {
  if (number(match().tick()) >= max_ticks) throw Error(fmt::format("a test may step {} ticks", max_ticks));
  inputs_.give_to(state_.roster());
  runtime_->step_outside([&] { state_.tick(); });
  // On a server, a kicked player leaves at the end of the tick too.
  for (const Player& player : match().players()) {
    if (state_.roster().at(player.id()).kicked) leave(player);
  }
}

}  // namespace tilewire::cli
