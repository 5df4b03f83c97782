#include "cli/review/review.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "match/game/spawn_finder.hpp"
#include "sim/movement/platformer.hpp"

namespace tilewire::cli {
namespace {

constexpr double longest_flight_seconds = 60;

/// A tile class, a kind, a part, or a body whose overrides give it a filter of its own.
struct Collider {
  std::string name{};
  sim::Filter filter{};
  bool dynamic = false;
  bool is_tile = false;
  bool is_part = false;
};

std::vector<Collider> colliders_of(const content::Game& game) {
  const sim::WorldDef& def = game.def();
  std::vector<Collider> colliders;
  for (std::size_t i = 0; i < game.declared_kinds; ++i)
    colliders.push_back({def.kinds[i].name, def.kinds[i].filter, def.kinds[i].type == BodyType::dynamic});
  for (const content::Placement& placement : game.placements) {
    const sim::Kind& kind = def.kinds[placement.kind];
    const auto same = [&](Collider collider) {
      collider.filter.team = kind.filter.team;
      return collider.name.starts_with(kind.name) && collider.filter == kind.filter &&
             collider.dynamic == (kind.type == BodyType::dynamic);
    };
    if (std::ranges::any_of(colliders, same)) continue;
    const Vec2 at = placement.motion.position;
    colliders.push_back({placement.tag ? fmt::format("{} (tag {})", kind.name, *placement.tag)
                                       : fmt::format("{} (at {:g}, {:g})", kind.name, at.x, at.y),
                         kind.filter, kind.type == BodyType::dynamic});
  }
  for (std::size_t i = 0; i < game.declared_kinds; ++i) {
    const sim::Kind& kind = def.kinds[i];
    for (const sim::Part& part : kind.parts)
      colliders.push_back(
          {kind.name + "." + part.name, part.filter, kind.type == BodyType::dynamic, false, true});
  }
  for (const sim::TileClass& tile_class : def.classes)
    colliders.push_back({tile_class.name, tile_class.filter, false, true});
  return colliders;
}

sim::Relation relation_of(Collider a, Collider b, bool allies) {
  a.filter.team = Team{1};
  b.filter.team = allies ? Team{1} : Team{2};
  sim::Relation relation = sim::relate(a.filter, b.filter);
  relation.collides = relation.collides && (a.dynamic || b.dynamic);
  return relation;
}

void warn_of_one_sided_contacts(const Collider& asker, const Collider& other, bool can_ally,
                                std::vector<std::string>& warnings) {
  const auto refused = [&](bool ally) {
    return asker.filter.asks && asker.filter.contacts.meets(other.filter.category, ally) &&
           !other.filter.contacts.meets(asker.filter.category, ally);
  };
  const bool as_enemies = refused(false);
  const bool as_allies = can_ally && refused(true);
  if (!as_enemies && !as_allies) return;
  std::string_view when;
  if (can_ally && as_enemies != as_allies) when = as_allies ? " as allies" : " as enemies";
  warnings.push_back(fmt::format(
      R"("{0}" asks for contacts with "{1}"{2}, but the `contacts` of "{1}" refuse them, so none is reported)",
      asker.name, other.name, when));
}

void review_pairs(const content::Game& game, Review& result) {
  const std::vector<Collider> colliders = colliders_of(game);
  for (auto a = colliders.begin(); a != colliders.end() && !a->is_tile; ++a) {
    for (auto b = a; b != colliders.end(); ++b) {
      const bool can_ally = !game.def().teams.empty() && (!b->is_tile || b->filter.team != Team::none);
      result.pairs.push_back({a->name, b->name, relation_of(*a, *b, false),
                              can_ally ? std::optional(relation_of(*a, *b, true)) : std::nullopt});
      warn_of_one_sided_contacts(*a, *b, can_ally, result.warnings);
      if (a != b) warn_of_one_sided_contacts(*b, *a, can_ally, result.warnings);
    }
    if (std::ranges::any_of(game.def().edges, [](sim::Edge edge) { return edge == sim::Edge::closed; })) {
      result.pairs.push_back({a->name, "edge", sim::relate_to_edge(a->filter)});
      result.pairs.back().enemies.collides =
          a->dynamic && !(a->is_part && sim::collides_with_nothing(a->filter));
    }
  }
}

/// Computes the height tick by tick, with the same gravity and damping as the simulation.
float height_reached(float upward_speed, const sim::Kind& kind, const sim::WorldDef& def) {
  float height = 0;
  for (int tick = 0; tick < def.ticks(longest_flight_seconds); ++tick) {
    upward_speed =
        (upward_speed - def.gravity.y * kind.gravity_scale * def.dt()) / (1 + kind.damping * def.dt());
    if (upward_speed <= 0) break;
    height += upward_speed * def.dt();
  }
  return height;
}

void review_heights(const content::Game& game, const sim::Kind& kind, Review& result) {
  const sim::WorldDef& def = game.def();
  if (def.gravity.y * kind.gravity_scale <= 0) {
    if (kind.move && kind.move->type == "platformer")
      result.warnings.push_back(
          fmt::format("\"{}\" is a platformer, but no `gravity` pulls it down", kind.name));
    return;
  }
  if (kind.move && kind.move->type == "platformer") {
    Settings move(kind.move->settings, "");
    const float jump =
        height_reached(static_cast<float>(move.number("jump_speed", sim::default_jump_speed)), kind, def);
    const double jumps = move.number("jumps", sim::default_jumps);
    result.heights.push_back(
        fmt::format("{} jumps {:.2f} tiles high{}", kind.name, jump,
                    jumps > 1 ? fmt::format(", and {:.2f} with all {} jumps", jump * jumps, jumps) : ""));
  }
  const auto spring = [&](const std::string& name, const sim::Material& material) {
    if (!material.spring) return;
    const float height =
        height_reached(std::min(-material.spring->y / kind.mass, def.max_speed()), kind, def);
    result.heights.push_back(fmt::format("{} carries {} {:.2f} tiles high", name, kind.name, height));
  };
  for (const sim::TileClass& tile_class : def.classes) spring(tile_class.name, tile_class.material);
  for (std::size_t i = 0; i < game.declared_kinds; ++i) spring(def.kinds[i].name, def.kinds[i].material);
}

void review_player(const content::Game& game, sim::KindIndex index, Review& result) {
  const sim::WorldDef& def = game.def();
  const sim::Kind& kind = def.kinds[index];
  review_heights(game, kind, result);
  const sim::TileMap tiles(game.compiled);
  for (const content::Spawn& spawn : game.spawns) {
    sim::BodyProperties properties = sim::BodyProperties::of(def, index);
    properties.filter.team = spawn.team;
    if (match::has_room(spawn, tiles, properties)) continue;
    result.warnings.push_back(fmt::format(
        "{}: \"{}\" does not fit among the tiles at this spawn, so it starts at the nearest free place",
        spawn.place, kind.name));
  }
  for (const sim::Weapon& weapon : kind.weapons) {
    if (!weapon.spawns) continue;
    const sim::Kind& shot = def.kinds[*weapon.spawns];
    if (!shot.bullet && weapon.speed * def.dt() > std::min(kind.outline.width, kind.outline.height)) {
      result.warnings.push_back(fmt::format(
          "\"{}\" is fast enough to pass through a body between two ticks: set bullet = true", shot.name));
    }
  }
}

/// Whether a shot that misses every moving body is removed in the end.
bool is_removed_after_a_miss(const sim::Kind& shot, const content::Game& game) {
  const sim::WorldDef& def = game.def();
  const auto closed = std::ranges::count(def.edges, sim::Edge::closed);
  if (shot.lifetime || (closed > 0 && shot.filter.removed_by.edge)) return true;
  std::vector<sim::Filter> scenery;
  for (const sim::TileClass& tile_class : def.classes) scenery.push_back(tile_class.filter);
  for (const sim::Kind& kind : def.kinds) {
    if (kind.type == BodyType::fixed) scenery.push_back(kind.filter);
  }
  bool can_be_stopped = closed > 0;
  for (const sim::Filter& filter : scenery) {
    const sim::Relation relation = sim::relate(shot.filter, filter);
    if (relation.removes_a) return true;
    can_be_stopped = can_be_stopped || (relation.collides && shot.type == BodyType::dynamic);
  }
  const bool falls_out =
      def.gravity.y * shot.gravity_scale > 0 && def.edges[sim::bottom_side] == sim::Edge::open;
  const bool flies_out =
      std::ranges::all_of(def.edges, [](sim::Edge edge) { return edge == sim::Edge::open; });
  return !can_be_stopped && (falls_out || flies_out);
}

void review_shots(const content::Game& game, Review& result) {
  std::set<sim::KindIndex> shots;
  for (const sim::Kind& kind : game.def().kinds) {
    for (const sim::Weapon& weapon : kind.weapons) {
      if (weapon.spawns) shots.insert(*weapon.spawns);
    }
  }
  for (const sim::KindIndex index : shots) {
    const sim::Kind& shot = game.def().kinds[index];
    if (is_removed_after_a_miss(shot, game)) continue;
    result.warnings.push_back(fmt::format(
        R"(nothing in the game file removes a shot of the kind "{}" that misses, so such shots can fill the match: give it a `lifetime`, or put the walls and "edge" in its `removed_by`)",
        shot.name));
  }
}

}  // namespace

Review review(const content::Game& game) {
  Review result{.warnings = game.warnings};
  review_pairs(game, result);
  for (const sim::KindIndex kind : game.player_kinds) review_player(game, kind, result);
  review_shots(game, result);
  // A spawn of tiles has many areas with one place in the file, and they can all give the same warning.
  const auto repeats = std::ranges::unique(result.warnings);
  result.warnings.erase(repeats.begin(), repeats.end());
  return result;
}

}  // namespace tilewire::cli
