#include "cli/script.hpp"

#include <fmt/core.h>

#include <sstream>

#include "content/filter_keys.hpp"
#include "content/kind_keys.hpp"
#include "sim/validation.hpp"

namespace tilewire::cli {
namespace {

using content::Datum;

constexpr std::array<std::string_view, 7> body_keys{"removed_by", "body",  "at",     "position",
                                                    "velocity",   "angle", "impulse"};
constexpr Settings::Range any_number{-1e30, 1e30};

/// What a line's `set` asks for, apart from the filter.
struct BodyChange {
  std::optional<BodyType> type{};
  std::optional<Vec2> at{};
  std::optional<Vec2> velocity{};
  std::optional<Vec2> impulse{};
  std::optional<float> angle{};

  BodyChange(const Datum& set, const sim::WorldDef& def) {
    set.allow({content::filter_keys, body_keys});
    if (const Datum* found = set.find("body")) type = content::read_body_type(*found);
    if (const Datum* found = set.one_of({"at", "position"})) at = found->point();
    if (const Datum* found = set.find("velocity")) velocity = content::read_velocity(*found, def);
    if (const Datum* found = set.find("impulse")) impulse = found->pair(sim::limits::impulse);
    if (const Datum* found = set.find("angle")) angle = content::read_angle(*found);
  }

  void apply(const Body& body) const {
    if (type) body.set_type(*type);
    if (at) body.teleport(*at);
    if (velocity) body.set_velocity(*velocity);
    if (impulse) body.apply_impulse(*impulse);
    if (angle) body.set_angle(*angle);
  }
};

}  // namespace

Script::Script(std::string_view text, const std::string& file, const content::Game& game) : game_(&game) {
  std::istringstream lines{std::string(text)};
  int count = 0;
  for (std::string line; std::getline(lines, line);) {
    ++count;
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    const Datum datum = content::parse_json_line(line, fmt::format("{}:{}", file, count));
    const Tick tick{datum.at("tick").integer(1)};
    actions_.emplace(tick, read_line(datum));
  }
}

void Script::run(match::Play& play) {
  const auto [first, last] = actions_.equal_range(play.world().tick() + 1);
  for (auto entry = first; entry != last; ++entry) entry->second(play);
  for (auto& [player, command] : commands_) {
    play.set_input(player, command);
    command = command.repeated();
  }
}

std::int64_t Script::number_of(PlayerId player) const {
  const auto found = numbers_.find(player);
  // A mode may speak of a player while the join is still going on.
  return found != numbers_.end() ? found->second : number(player);
}

PlayerId Script::player_of(const Datum& reference) const {
  const auto found = players_.find(reference.integer());
  if (found == players_.end())
    reference.refuse(fmt::format("is {}, who has not joined", reference.integer()));
  return found->second;
}

Script::Action Script::read_line(const Datum& line) {
  const Datum* subject = line.one_of({"join", "leave", "player", "tag"});
  if (subject == nullptr) {
    line.allow_keys({"tick", "join", "leave", "player", "tag"});
    line.refuse(R"(the line needs "join", "leave", "player" or "tag")");
  }
  subject->integer();
  if (subject->key == "join") return read_join(line);
  if (subject->key == "tag" || line.one_of({"set", "remove"}) != nullptr) return read_change(line);
  if (subject->key == "player") return read_input(line);
  line.allow_keys({"tick", "leave"});
  return [this, who = *subject](match::Play& play) {
    play.leave(player_of(who));
    commands_.erase(player_of(who));
    players_.erase(who.integer());
  };
}

Script::Action Script::read_join(const Datum& line) {
  line.allow_keys({"tick", "join", "team", "at", "kind", "name"});
  const sim::WorldDef& def = game_->def();
  match::Entrant entrant;
  if (const Datum* name = line.find("name")) entrant.name = name->text();
  if (const Datum* team = line.find("team")) entrant.team = content::read_team(*team, def);
  if (const Datum* at = line.find("at")) entrant.at = at->point();
  if (const Datum* kind = line.find("kind"))
    entrant.kind = kind->located([&, &name = kind->text()] { return def.kind_named(name); });
  if (!entrant.kind && game_->player_kinds.empty())
    line.refuse("the game has no `player`, so nobody can join");
  return [this, entrant, who = line.at("join")](match::Play& play) {
    if (players_.contains(who.integer()))
      who.refuse(fmt::format("is {}, who has joined already", who.integer()));
    if (std::cmp_greater_equal(players_.size(), game_->max_players))
      who.refuse("is one more than max_players");
    numbers_[players_[who.integer()] = play.join(entrant)] = who.integer();
  };
}

Script::Action Script::read_input(const Datum& line) {
  line.allow_keys({"tick", "player", "move", "aim", "buttons"});
  Input input;
  if (const Datum* move = line.find("move")) input.move = move->pair(any_number);
  if (const Datum* aim = line.find("aim")) input.aim = aim->pair(any_number);
  if (const Datum* buttons = line.find("buttons")) {
    for (const Datum& name : buttons->one_or_many())
      input.buttons |= Buttons{1} << name.name_in("button", game_->def().buttons);
  }
  return [this, input, who = line.at("player")](match::Play& /*play*/) {
    sim::Command& command = commands_[player_of(who)];
    const Buttons held_last_tick = command.held & ~command.pressed;
    command = sim::Command::from(input);
    command.pressed = command.held & ~held_last_tick;
  };
}

std::vector<Body> Script::bodies_of(const Datum& line, match::Play& play) const {
  const Datum* tag = line.find("tag");
  std::vector<Body> bodies = play.match().bodies();
  std::erase_if(bodies, [&](const Body& body) {
    return tag != nullptr ? body.tag() != tag->integer()
                          : body.player() != play.match().player(player_of(line.at("player")));
  });
  if (bodies.empty())
    (tag != nullptr ? *tag : line.at("player"))
        .refuse(fmt::format("names no body at tick {}", line.at("tick").integer()));
  return bodies;
}

Script::Action Script::read_change(const Datum& line) {
  line.allow_keys({"tick", "tag", "player", "set", "remove"});
  const Datum* what = line.one_of({"set", "remove"});
  if (what == nullptr) line.refuse(R"(the line needs "set" or "remove")");
  if (what->key == "remove") {
    return [this, line, removes = what->flag()](match::Play& play) {
      for (const Body& body : bodies_of(line, play)) {
        if (removes) play.match().remove(body);
      }
    };
  }
  sim::Filter trial;
  content::read_filter(*what, game_->def(), trial);
  return [this, line, change = BodyChange(*what, game_->def())](match::Play& play) {
    const Datum& set = line.at("set");
    for (const Body& body : bodies_of(line, play)) {
      sim::Filter filter = play.world().stage().find(body.id())->facts.filter;
      content::read_filter(set, game_->def(), filter);
      play.set_filter(body.id(), filter);
      if (const std::optional<Player> player = body.player()) player->set_team(filter.team);
      set.located([&] { change.apply(body); });
    }
  };
}

}  // namespace tilewire::cli
