#include "tanks.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "situation_of.hpp"
#include "tanks_tactics.hpp"

namespace tilewire::modes {
namespace {

using namespace std::chrono_literals;

constexpr int usual_tank_health = 3;
constexpr Seconds usual_respawn = 3s;
constexpr double usual_shield_seconds = 2;
constexpr int usual_siege_seconds = 180;
constexpr int kill_points = 1;
constexpr int king_points = 10;
/// A bot sees a tank in grass only from this near, as a person does.
constexpr float grass_sight = 4;

struct King {
  Team team{};
  std::string tile_class{};
  std::vector<Cell> cells{};
};

std::vector<Cell> cells_of(const Level& level, std::string_view tile_class) {
  const Rect map = level.bounds();
  const Cell first = level.cell_at({map.x, map.y});
  const Cell last = level.cell_at({map.right(), map.bottom()});
  std::vector<Cell> cells;
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      if (std::ranges::count(level.classes({x, y}), tile_class) > 0) cells.push_back({x, y});
    }
  }
  return cells;
}

void require_kind(const Level& level, const std::string& kind) {
  try {
    level.blocked(level.bounds(), kind);
  } catch (const Error&) {
    throw Error("the mode \"tanks\" needs a [kinds." + kind + "]");
  }
}

/// The name of the match value that holds the health of a team's king, and of that king's tile class.
std::string king_name(const Level& level, Team team) { return std::string(level.name(team)) + "_king"; }

/// Names the player if there still is one, and else the team.
std::string name_of(const Match& match, PlayerId id, Team team) {
  if (const std::optional<Player> player = match.player(id)) return player->name();
  return team != Team::none ? "Team " + std::string(match.level().name(team)) : "Someone";
}

void play_if_defined(Match& match, std::string_view sound, Vec2 at) {
  if (match.has_sound(sound)) match.play_sound(sound, at);
}

class Tanks : public Mode {
 public:
  explicit Tanks(Settings& rules)
      : king_health_(rules.integer("king_health", 1, {1, 1000})),
        shield_(rules.number("shield", usual_shield_seconds, {0, 60})),
        siege_seconds_(rules.integer("siege_time", usual_siege_seconds, {1, 86400})),
        named_defender_(rules.text("defender", "")),
        rules_(rules) {}

  void on_start(Match& match) override {
    const Level level = match.level();
    if (level.teams().size() != 2)
      throw Error(R"(the mode "tanks" needs two teams, such as teams = ["red", "blue"])");
    require_kind(level, "tank");
    require_kind(level, "shell");
    if (kings_.empty() || match.map() != map_of_kings_) find_kings(level);
    map_of_kings_ = match.map();

    fallen_.clear();
    ticks_played_ = 0;
    match.set("defender", std::string(level.name(defender())));
    for (const King& king : kings_) match.set(king_name(level, king.team), static_cast<double>(king_health_));
  }

  void on_tick(Match& match) override {
    // If the game file has a `duration`, that is used instead of `siege_time`, because every client shows it.
    if (defender() == Team::none || match.status().phase != Phase::playing || match.status().ends) return;
    const int left = siege_seconds_ - ++ticks_played_ / match.level().tick_rate();
    if (match.number("time_left") != left) match.set("time_left", static_cast<double>(left));
    if (left == 0) on_time_up(match);
  }

  void on_time_up(Match& match) override {
    if (defender() != Team::none) match.end_round(defender(), "time");
  }

  void on_spawn(Match& match, const Body& tank) override {
    if (tank.number("health") <= 0) tank.set("health", double{usual_tank_health});
    if (fallen_.erase(tank.player().value().id()) == 0 || shield_ == 0s) return;
    tank.set("shield", 1.0);
    match.after(shield_, [tank] {
      if (tank.exists()) tank.set("shield", 0.0);
    });
  }

  void on_leave(Match& /*match*/, const Player& player) override {
    fallen_.erase(player.id());
    bots_.erase(player.id());
  }

  std::optional<Input> on_think(Match& match, const Player& bot) override {
    std::optional<tactics::Situation> now = situation_of(match, bot);
    if (!now) return Input{};
    std::erase_if(now->enemies, [&](Vec2 enemy) {
      return length(enemy - now->position()) > grass_sight &&
             std::ranges::count(now->level.classes(now->level.cell_at(enemy)), "grass") > 0;
    });
    if (!bots_.contains(bot.id())) bots_.emplace(bot.id(), random_seed(match));
    return bots_.at(bot.id()).think(*now, now->level.name(defender()));
  }

  void on_contact_begin(Match& match, const Contact& contact) override {
    // Shells that are still in the air when a round ends must not change its result.
    if (match.status().phase == Phase::result) return;
    // This is for a game file whose walls have no `removed_by`, which clients would predict.
    if (const auto hit = contact.between("shell", "wall")) match.remove(hit->second);
    if (const auto hit = contact.between("shell", "tank")) hit_tank(match, hit->first, hit->second);
    for (const King& king : kings_) {
      if (const auto hit = contact.between("shell", king.tile_class)) hit_king(match, hit->first, king);
    }
  }

 private:
  /// The team that has the only king, or `Team::none` if both teams have a king.
  Team defender() const { return kings_.size() == 1 ? kings_.front().team : Team::none; }

  void find_kings(const Level& level) {
    kings_.clear();
    const std::vector<Team> teams = level.teams();
    const auto add = [&](Team team, const std::string& tile_class) {
      std::vector<Cell> cells = cells_of(level, tile_class);
      if (!cells.empty()) kings_.push_back({team, tile_class, std::move(cells)});
    };
    for (const Team team : teams) add(team, king_name(level, team));
    if (kings_.empty()) {
      add(chosen_defender(level), "king");
    } else if (!named_defender_.empty()) {
      rules_.refuse("defender", "has no effect, since the map's kings have teams");
    }
    if (kings_.empty()) {
      throw Error(R"(the mode "tanks" needs a king on the map: tiles of a [tiles.king], or of a [tiles.)" +
                  king_name(level, teams.front()) + "] and a [tiles." + king_name(level, teams.back()) + "]");
    }
    if (defender() == Team::none && rules_.has("siege_time"))
      rules_.refuse("siege_time", "has no effect, since each team has a king; set `duration` in [round]");
  }

  Team chosen_defender(const Level& level) const {
    if (named_defender_.empty()) return level.teams().back();
    for (const Team team : level.teams()) {
      if (level.name(team) == named_defender_) return team;
    }
    rules_.refuse("defender", "must be one of the game's teams");
  }

  void hit_tank(Match& match, const Party& shell, const Party& target) {
    const Body tank = match.body(target);
    if (!tank.exists() || shell.team() == tank.team() || tank.number("shield") > 0) return;
    const bool survives = tank.add("health", -1) > 0;
    play_if_defined(match, survives ? "hit" : "boom", tank.position());
    if (survives) return;
    match.announce(
        name_of(match, shell.owner(), shell.team()) + " destroyed " +
        (target.player() != PlayerId::none ? name_of(match, target.player(), target.team()) : "a tank"));
    award(match, shell, kill_points);
    if (const std::optional<Player> driver = tank.player()) {
      fallen_.insert(driver->id());
      // Set the default delay before the removal, which overrides it if the game file has `respawn`.
      driver->respawn_in(usual_respawn);
    }
    match.remove(tank);
  }

  static void hit_king(Match& match, const Party& shell, const King& king) {
    if (shell.team() == king.team || match.status().phase != Phase::playing) return;
    const std::string name = king_name(match.level(), king.team);
    match.set(name, match.number(name) - 1);
    const bool survives = match.number(name) > 0;
    match.announce(name_of(match, shell.owner(), shell.team()) +
                   (survives ? " hit the " : " destroyed the ") + std::string(match.level().name(king.team)) +
                   " king");
    if (survives) {
      if (match.has_sound("alarm")) match.play_sound("alarm");
      return;
    }
    play_if_defined(match, "boom", match.level().area_of(king.cells.front()).centre());
    for (const Cell cell : king.cells) match.clear_tile(cell, king.tile_class);
    award(match, shell, king_points);
    match.end_round(match.level().opponent(king.team), "king");
  }

  static void award(Match& match, const Party& shell, int points) {
    match.add_score(shell.team(), points);
    match.add_score(shell.owner(), points);
  }

  int king_health_;
  Seconds shield_;
  int siege_seconds_;
  std::string named_defender_;
  /// Kept so that an error can give the line of a rule that turns out not to fit the map.
  Settings rules_;

  std::vector<King> kings_;
  std::string map_of_kings_;
  std::map<PlayerId, tactics::TanksTactics> bots_;
  /// The players who have lost a tank. Their next tank spawns with a shield.
  std::set<PlayerId> fallen_;
  int ticks_played_ = 0;
};

}  // namespace

ModeDef tanks() { return mode<Tanks>("tanks"); }

}  // namespace tilewire::modes
