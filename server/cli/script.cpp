#include "cli/script.hpp"

#include <fmt/core.h>

#include <sstream>

#include "base/internal_key.hpp"
#include "content/game_file/filter_keys.hpp"
#include "content/game_file/kind_keys.hpp"
#include "sim/def/validation.hpp"

namespace tilewire::cli {
namespace {

using content::ConfigNode;

constexpr std::array<std::string_view, 8> body_keys{"removed_by", "body",  "at",      "position",
                                                    "velocity",   "angle", "impulse", "values"};
constexpr Settings::Range any_number{-1e30, 1e30};

/// Throws unless this is a table of numbers, text and booleans.
ConfigNode checked_value_table(const ConfigNode& table) {
  table.settings();
  return table;
}

/// `Owner` is `Body` or `Match`.
template <class Owner>
void set_values(Owner& owner, const ConfigNode& table) {
  for (const ConfigNode& entry : table.entries()) {
    if (entry.is<bool>()) {
      owner.set_boolean(InternalKey{}, entry.key, entry.flag());
    } else {
      owner.set(entry.key, entry.is<std::string>() ? Value(entry.text()) : Value(entry.number(any_number)));
    }
  }
}

/// The changes in a line's `set`, apart from those to the collision filter.
struct BodyChange {
  std::optional<BodyType> type{};
  std::optional<Vec2> at{};
  std::optional<Vec2> velocity{};
  std::optional<Vec2> impulse{};
  std::optional<float> angle{};
  ConfigNode values{};

  BodyChange(const ConfigNode& set, const sim::WorldDef& def) {
    set.allow({content::filter_keys, body_keys});
    if (const ConfigNode* found = set.find("body")) type = content::read_body_type(*found);
    if (const ConfigNode* found = set.one_of({"at", "position"})) at = found->point();
    if (const ConfigNode* found = set.find("velocity")) velocity = content::read_velocity(*found, def);
    if (const ConfigNode* found = set.find("impulse")) impulse = found->pair(sim::limits::impulse);
    if (const ConfigNode* found = set.find("angle")) angle = content::read_angle(*found);
    if (const ConfigNode* found = set.find("values")) values = checked_value_table(*found);
  }

  void apply(const Body& body) const {
    if (type) body.set_type(*type);
    if (at) body.teleport(*at);
    if (velocity) body.set_velocity(*velocity);
    if (impulse) body.apply_impulse(*impulse);
    if (angle) body.set_angle(*angle);
    set_values(body, values);
  }
};

}  // namespace

Script::Script(std::string_view text, const std::string& file, const content::Game& game) : game_(&game) {
  std::istringstream lines{std::string(text)};
  int count = 0;
  for (std::string line; std::getline(lines, line);) {
    ++count;
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    const ConfigNode node = content::parse_json_line(line, fmt::format("{}:{}", file, count));
    const Tick tick{node.at("tick").integer(1)};
    actions_.emplace(tick, read_line(node));
  }
}

void Script::run(match::MatchState& state) {
  const auto [first, last] = actions_.equal_range(state.world().tick() + 1);
  for (auto entry = first; entry != last; ++entry) entry->second(state);
  inputs_.give_to(state.roster());
}

std::int64_t Script::number_of(PlayerId player) const {
  const auto found = numbers_.find(player);
  // A mode can cause an event about a player during the join, before the number is stored.
  return found != numbers_.end() ? found->second : number(player);
}

PlayerId Script::player_of(const ConfigNode& reference) const {
  const auto found = players_.find(reference.integer());
  if (found == players_.end())
    reference.refuse(fmt::format("is {}, who has not joined", reference.integer()));
  return found->second;
}

Script::Action Script::read_line(const ConfigNode& line) {
  const ConfigNode* subject = line.one_of({"join", "leave", "player", "tag", "values"});
  if (subject == nullptr) {
    line.allow_keys({"tick", "join", "leave", "player", "tag", "values"});
    line.refuse(R"(the line needs "join", "leave", "player", "tag" or "values")");
  }
  if (subject->key == "values") {
    line.allow_keys({"tick", "values"});
    return [values = checked_value_table(*subject)](match::MatchState& state) {
      values.located([&] { set_values(state.match(), values); });
    };
  }
  subject->integer();
  if (subject->key == "join") return read_join(line);
  if (subject->key == "tag" || line.one_of({"set", "remove"}) != nullptr) return read_change(line);
  if (subject->key == "player")
    return line.find("message") != nullptr ? read_message(line) : read_input(line);
  line.allow_keys({"tick", "leave"});
  return [this, who = *subject](match::MatchState& state) {
    state.leave(player_of(who));
    inputs_.forget(player_of(who));
    players_.erase(who.integer());
  };
}

Script::Action Script::read_join(const ConfigNode& line) {
  line.allow_keys({"tick", "join", "team", "at", "kind", "name"});
  const sim::WorldDef& def = game_->def();
  match::PlayerJoin player;
  if (const ConfigNode* name = line.find("name")) player.name = name->text();
  if (const ConfigNode* team = line.find("team")) player.team = content::read_team(*team, def);
  if (const ConfigNode* at = line.find("at")) player.at = at->point();
  if (const ConfigNode* kind = line.find("kind"))
    player.kind = kind->located([&, &name = kind->text()] { return def.kind_named(name); });
  if (!player.kind && game_->player_kinds.empty())
    line.refuse("the game has no `player`, so nobody can join");
  return [this, player, who = line.at("join")](match::MatchState& state) {
    if (players_.contains(who.integer()))
      who.refuse(fmt::format("is {}, who has joined already", who.integer()));
    if (std::cmp_greater_equal(players_.size(), game_->max_players))
      who.refuse("is one more than max_players");
    numbers_[players_[who.integer()] = state.join(player)] = who.integer();
  };
}

Script::Action Script::read_input(const ConfigNode& line) {
  line.allow_keys({"tick", "player", "move", "aim", "buttons", "message", "set", "remove"});
  Input input;
  if (const ConfigNode* move = line.find("move")) input.move = move->pair(any_number);
  if (const ConfigNode* aim = line.find("aim")) input.aim = aim->pair(any_number);
  if (const ConfigNode* buttons = line.find("buttons")) {
    for (const ConfigNode& name : buttons->one_or_many())
      input.buttons |= Buttons{1} << name.name_in("button", game_->def().buttons);
  }
  return [this, input, who = line.at("player")](match::MatchState& /*state*/) {
    inputs_.set(player_of(who), input);
  };
}

Script::Action Script::read_message(const ConfigNode& line) {
  line.allow_keys({"tick", "player", "message"});
  const ConfigNode& given = line.at("message");
  Message message;
  if (given.is<std::string>()) {
    message.name = given.text();
  } else {
    given.allow_keys({"name", "data"});
    message.name = given.at("name").text();
    if (const ConfigNode* data = given.find("data")) message.data = data->text();
  }
  given.located([&] { net::check_message(message); });
  return [this, message, who = line.at("player")](match::MatchState& state) {
    state.deliver(player_of(who), message);
  };
}

std::vector<Body> Script::bodies_of(const ConfigNode& line, match::MatchState& state) const {
  const ConfigNode* tag = line.find("tag");
  std::vector<Body> bodies = state.match().bodies();
  std::erase_if(bodies, [&](const Body& body) {
    return tag != nullptr ? body.tag() != tag->integer()
                          : body.player() != state.match().player(player_of(line.at("player")));
  });
  if (bodies.empty())
    (tag != nullptr ? *tag : line.at("player"))
        .refuse(fmt::format("names no body at tick {}", line.at("tick").integer()));
  return bodies;
}

Script::Action Script::read_change(const ConfigNode& line) {
  line.allow_keys({"tick", "tag", "player", "set", "remove"});
  const ConfigNode* what = line.one_of({"set", "remove"});
  if (what == nullptr) line.refuse(R"(the line needs "set" or "remove")");
  if (what->key == "remove") {
    return [this, line, removes = what->flag()](match::MatchState& state) {
      for (const Body& body : bodies_of(line, state)) {
        if (removes) state.match().remove(body);
      }
    };
  }
  sim::Filter trial;
  content::read_filter(*what, game_->def(), trial);
  return [this, line, change = BodyChange(*what, game_->def())](match::MatchState& state) {
    const ConfigNode& set = line.at("set");
    for (const Body& body : bodies_of(line, state)) {
      sim::Filter filter = state.world().store().find(body.id())->properties.filter;
      content::read_filter(set, game_->def(), filter);
      state.bodies().set_filter(body.id(), filter);
      if (const std::optional<Player> player = body.player()) player->set_team(filter.team);
      set.located([&] { change.apply(body); });
    }
  };
}

}  // namespace tilewire::cli
