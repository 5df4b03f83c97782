#include "flags.hpp"

#include <algorithm>
#include <iterator>
#include <string>

#include "situation_of.hpp"

namespace tilewire::modes {
namespace {

constexpr const char* flag_kind = "flag";
constexpr Settings::Range count_range{1, 1000};
constexpr Settings::Range time_range{0, 3600};
/// A carried flag shows above its carrier's head.
constexpr Vec2 carry_offset{0, -0.75F};
/// A contact is a stomp if its normal is within about 45 degrees of vertical.
constexpr float stomp_steepness = 0.7F;
constexpr int knockout_points = 1;
constexpr int return_points = 1;
constexpr int capture_points = 5;

Seconds since(const Match& match, Tick then) {
  return Seconds(static_cast<double>(match.tick() - then) / match.level().tick_rate());
}

std::string flag_name(const Match& match, Team team) {
  return std::string(match.level().name(team)) + " flag";
}

/// Tells everybody what a player has done with a team's flag: programs by a message such as "flag_taken", and
/// people by a line with the verb.
void report(Match& match, const char* message, const std::string& verb, const Body& runner, Team flag) {
  const std::optional<Player> player = runner.player();
  match.send({message, player ? player->name() : ""});
  match.announce((player ? player->name() : "Someone") + " " + verb + " the " + flag_name(match, flag));
}

/// Tells everybody that a flag has gone home by itself.
void report_return(Match& match, Team flag) {
  match.send({"flag_returned"});
  match.announce("The " + flag_name(match, flag) + " is back home");
}

void award(Match& match, const Body& runner, int points) {
  if (const std::optional<Player> player = runner.player()) match.add_score(player->id(), points);
}

Body only_flag_of(const Match& match, Team team) {
  std::vector<Body> found;
  std::ranges::copy_if(match.bodies(), std::back_inserter(found),
                       [&](const Body& body) { return body.kind() == flag_kind && body.team() == team; });
  if (found.size() == 1) return found.front();
  const std::string name(match.level().name(team));
  throw Error(R"(the flags mode needs one body of the kind "flag" with team = ")" + name +
              "\", and the game places " + std::to_string(found.size()));
}

}  // namespace

Flags::Flags(Settings& rules)
    : captures_(rules.integer("captures", 3, count_range)),
      health_(rules.integer("health", 3, count_range)),
      stomp_damage_(rules.integer("stomp_damage", 3, {0, count_range.most})),
      stomp_bounce_(static_cast<float>(rules.number("stomp_bounce", 12, {0, 30}))),
      respawn_time_(rules.number("respawn_time", 3, time_range)),
      shield_time_(rules.number("shield_time", 1.5, time_range)),
      return_time_(rules.number("return_time", 10, time_range)),
      standoff_time_(rules.number("standoff_time", 15, time_range)) {}

void Flags::on_start(Match& match) {
  const std::vector<Team> teams = match.level().teams();
  if (teams.size() != 2)
    throw Error("the flags mode needs two `teams`, and the game has " + std::to_string(teams.size()));
  flags_.clear();
  for (const Team team : teams) {
    const Body body = only_flag_of(match, team);
    publish(flags_.emplace_back(Flag{body, team, body.bounds()}));
  }
  watch_standoff(match);
}

void Flags::on_tick(Match& match) {
  if (match.status().phase == Phase::result) return;
  for (Flag& flag : flags_) tend(match, flag);
  watch_standoff(match);
  capture(match);
  end_if_won(match);
}

void Flags::on_spawn(Match& match, const Body& body) {
  body.set("health", static_cast<double>(health_));
  if (shield_time_ == Seconds::zero()) return;
  body.set("shielded", 1.0);
  match.after(shield_time_, [body] {
    if (body.exists()) body.set("shielded", 0.0);
  });
}

void Flags::on_contact_begin(Match& match, const Contact& contact) {
  const Party& a = contact.a;
  const Party& b = contact.b;
  if (a.team() == b.team() || match.status().phase == Phase::result) return;
  const auto is_runner = [](const Party& party) { return party.player() != PlayerId::none; };
  if (is_runner(a) && is_runner(b)) {
    if (contact.normal.y > stomp_steepness) stomp(match, a, b);
    if (contact.normal.y < -stomp_steepness) stomp(match, b, a);
  } else if (is_runner(a) && b.owner() != PlayerId::none) {
    hurt(match, a, b.owner(), 1);
  } else if (is_runner(b) && a.owner() != PlayerId::none) {
    hurt(match, b, a.owner(), 1);
  }
}

void Flags::on_remove(Match& match, const Body& body, Removal /*why*/) {
  const std::optional<Player> player = body.player();
  if (!player) return;
  player->respawn_in(respawn_time_);
  for (Flag& flag : flags_) {
    if (!flag.body.exists() || flag.body.carrier() != body) continue;
    flag.body.detach();
    // Above the carrier's head the flag may be inside a ceiling, so it is dropped where the carrier stood.
    flag.body.teleport({body.position().x, body.bounds().bottom() - flag.stand.height / 2});
    flag.body.set_velocity({});
    flag.dropped = match.tick();
    publish(flag);
    report(match, "flag_dropped", "dropped", body, flag.team);
  }
}

void Flags::on_leave(Match& /*match*/, const Player& player) { bots_.erase(player.id()); }

std::optional<Input> Flags::on_think(Match& match, const Player& bot) {
  const std::optional<tactics::Situation> now = situation_of(match, bot);
  if (!now) return Input{};
  tactics::FlagsState state{.standoff = standoff_};
  for (const Flag& flag : flags_) {
    if (!flag.body.exists()) return Input{};
    const std::optional<Body> carrier = flag.body.carrier();
    tactics::FlagState& side = flag.team == now->team ? state.ours : state.theirs;
    side = {carrier.value_or(flag.body).bounds(), flag.stand, flag.home,
            carrier ? carrier->id() : BodyId::none};
  }
  if (!bots_.contains(bot.id())) bots_.emplace(bot.id(), random_seed(match));
  return bots_.at(bot.id()).think(*now, state);
}

// Overlaps are checked every tick, because a flag may become available while a runner already touches it.
void Flags::tend(Match& match, Flag& flag) const {
  if (!flag.body.exists()) {
    flag.body = match.spawn({.kind = flag_kind, .at = flag.stand.centre(), .team = flag.team});
    flag.home = true;
    publish(flag);
    report_return(match, flag.team);
  }
  if (flag.body.carrier()) return;

  for (const Player& player : match.players()) {
    const std::optional<Body> runner = player.body();
    if (!runner || !runner->bounds().overlaps(flag.body.bounds())) continue;
    if (runner->team() != flag.team) {
      flag.body.attach(*runner, carry_offset);
      flag.home = false;
      publish(flag);
      report(match, "flag_taken", "took", *runner, flag.team);
      if (match.has_sound("take")) match.play_sound("take");
      return;
    }
    if (!flag.home) {
      send_home(flag);
      award(match, *runner, return_points);
      report(match, "flag_returned", "returned", *runner, flag.team);
      return;
    }
  }
  if (!flag.home && since(match, flag.dropped) >= return_time_) {
    send_home(flag);
    report_return(match, flag.team);
  }
}

// A team can capture only while its own flag is at home. Without the standoff rule, two carriers who both
// hide would stall the round.
void Flags::watch_standoff(Match& match) {
  if (std::ranges::any_of(flags_, &Flag::home)) {
    both_away_since_.reset();
  } else if (!both_away_since_) {
    both_away_since_ = match.tick();
  }
  standoff_ = both_away_since_ && since(match, *both_away_since_) >= standoff_time_;
  match.set("standoff", standoff_ ? 1.0 : 0.0);
}

void Flags::capture(Match& match) {
  for (Flag& taken : flags_) {
    const std::optional<Body> runner = taken.body.carrier();
    const Flag& own = &taken == &flags_.front() ? flags_.back() : flags_.front();
    if (!runner || !(own.home || standoff_) || !runner->bounds().overlaps(own.stand)) continue;
    send_home(taken);
    match.add_score(own.team, 1);
    award(match, *runner, capture_points);
    report(match, "flag_captured", "captured", *runner, taken.team);
    if (match.has_sound("capture")) match.play_sound("capture");
  }
}

// Both teams can score in the same tick of a standoff. If the scores are then tied, the round continues.
void Flags::end_if_won(Match& match) const {
  const auto score = [&](const Flag& flag) { return match.status().score(flag.team); };
  const Flag& leader = *std::ranges::max_element(flags_, {}, score);
  if (score(leader) >= captures_ && score(flags_.front()) != score(flags_.back()))
    match.end_round(leader.team, "captures");
}

void Flags::hurt(Match& match, const Party& victim, PlayerId attacker, int damage) {
  const Body body = match.body(victim);
  if (!body.exists() || body.number("shielded") != 0) return;
  if (match.has_sound("hit")) match.play_sound("hit", body.position());
  if (body.add("health", -damage) > 0) return;
  const std::optional<Player> winner = match.player(attacker);
  const std::optional<Player> loser = body.player();
  if (winner && loser) match.announce(winner->name() + " knocked out " + loser->name());
  match.add_score(attacker, knockout_points);
  match.remove(body);
}

// The bounce also keeps a runner from camping on an enemy's head.
void Flags::stomp(Match& match, const Party& upper, const Party& lower) const {
  const Body body = match.body(upper);
  if (body.exists()) body.set_velocity({body.velocity().x, -stomp_bounce_});
  hurt(match, lower, upper.player(), stomp_damage_);
}

void Flags::publish(const Flag& flag) {
  const char* away = flag.body.carrier() ? "carried" : "dropped";
  flag.body.set("state", flag.home ? "home" : away);
  flag.body.set("home_x", double{flag.stand.centre().x});
  flag.body.set("home_y", double{flag.stand.centre().y});
}

void Flags::send_home(Flag& flag) {
  flag.body.detach();
  flag.body.teleport(flag.stand.centre());
  flag.body.set_velocity({});
  flag.home = true;
  publish(flag);
}

}  // namespace tilewire::modes
