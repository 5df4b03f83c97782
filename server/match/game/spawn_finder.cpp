#include "match/game/spawn_finder.hpp"

#include <algorithm>
#include <numeric>

namespace tilewire::match {
namespace {

constexpr std::size_t max_tries = 4096;
constexpr std::size_t places_compared = 6;
constexpr float pitch = 0.5F;
constexpr int max_search_rings = 64;
/// An enemy further away than this makes a place no safer.
constexpr float safe_distance = 8;
constexpr float longest_drop = 64;

/// The centres at which a body lies inside an area, with its sides on half tiles where there is room.
class Lattice {
 public:
  Lattice(const Rect& area, const Rect& outline)
      : x_(axis(area.x, area.width, outline.x, outline.width)),
        y_(axis(area.y, area.height, outline.y, outline.height)) {}

  std::size_t size() const { return x_.count * y_.count; }
  Vec2 operator[](std::size_t i) const { return {x_.at(i % x_.count), y_.at(i / x_.count)}; }

 private:
  struct Axis {
    float first = 0;
    std::size_t count = 1;

    float at(std::size_t i) const { return first + pitch * static_cast<float>(i); }
  };

  static Axis axis(float start, float room, float offset, float size) {
    const float slot = std::ceil(size / pitch) * pitch;
    if (room == 0) return {start};
    if (room < slot) return {start + (room - size) / 2 - offset};
    return {start + (slot - size) / 2 - offset, static_cast<std::size_t>((room - slot) / pitch) + 1};
  }

  Axis x_;
  Axis y_;
};

/// The box that holds a kind's shape and its solid parts, whichever way it faces.
Rect solid_outline(const sim::Kind& kind) {
  Rect all = kind.outline;
  for (const sim::Part& part : kind.parts) {
    if (sim::collides_with_nothing(part.filter)) continue;
    const Rect own = sim::bounds(part.shape);
    const Vec2 far{std::max(-own.x, own.right()), std::max(-own.y, own.bottom())};
    all = sim::joined(all, kind.side_on ? Rect{-far.x, own.y, 2 * far.x, own.height}
                                        : Rect::around({}, Vec2{2, 2} * length(far)));
  }
  return all;
}

class Finder {
 public:
  Finder(const sim::TileMap& tiles, const sim::BodyProperties& properties)
      : tiles_(&tiles),
        outline_(solid_outline(tiles.def().kinds[properties.kind])),
        properties_(&properties),
        stopping_(tiles.stopping(properties.filter)) {}

  Rect bounds_at(Vec2 at) const { return sim::moved(outline_, at); }
  bool clear_of_tiles(Vec2 at) const { return !tiles_->blocked(bounds_at(at), stopping_); }

  /// Visits the area's places that are clear of tiles, in a scattered order, until `visit` returns false.
  template <class Visit>
  void visit_places(const Rect& area, std::size_t start, Visit visit) const {
    const Lattice lattice(area, outline_);
    auto stride = static_cast<std::size_t>(static_cast<double>(lattice.size()) * 0.618) + 1;
    while (std::gcd(stride, lattice.size()) != 1) ++stride;
    for (std::size_t i = 0; i < std::min(lattice.size(), max_tries); ++i) {
      const Vec2 at = lattice[(start % lattice.size() + i * stride) % lattice.size()];
      if (clear_of_tiles(at) && !visit(at)) return;
    }
  }

  /// Higher is better. It is below 0 for a place that another body occupies.
  float score(Vec2 at, const sim::BodyStore& store) {
    store.physics().near(sim::grown(bounds_at(at), safe_distance), near_);
    float safety = safe_distance;
    for (const sim::Body* other : near_) {
      const float away = sim::distance(bounds_at(at), other->bounds());
      if (away == 0 && is_blocked_by(at, *other)) return other->dynamic() ? -1 : -2;
      if (other->driven() && away == 0) safety = 0;
      if (other->driven() && !sim::allied(properties_->filter.team, other->properties.filter.team))
        safety = std::min(safety, away);
    }
    const Vec2 gravity = tiles_->def().gravity;
    const bool over_a_pit =
        gravity != Vec2{} && !tiles_->cast_ray(at, unit(gravity), longest_drop, stopping_);
    return over_a_pit ? safety / (2 * safe_distance) : 1 + safety;
  }

  /// Upward first, since a spawn point is often drawn on the floor.
  std::optional<Vec2> nearest_free(Vec2 from, const sim::BodyStore& store) {
    for (int ring = 1; ring <= max_search_rings; ++ring) {
      for (int step = 0; step < 8 * ring; ++step) {
        const float angle = -90 + 45 * static_cast<float>(step) / static_cast<float>(ring);
        const Vec2 at = from + direction(angle) * (pitch / 2 * static_cast<float>(ring));
        if (clear_of_tiles(at) && score(at, store) >= -1) return at;
      }
    }
    return std::nullopt;
  }

 private:
  bool is_blocked_by(Vec2 at, const sim::Body& other) const {
    const sim::Convex own = sim::Convex::box(bounds_at(at));
    bool any = false;
    for_each_piece(*other.kind, other.motion, [&](sim::PartIndex part, const sim::Convex& piece) {
      any = any ||
            (sim::relate(properties_->filter, other.filter_of(part)).collides && sim::intersect(own, piece));
    });
    return any;
  }

  const sim::TileMap* tiles_;
  Rect outline_;
  const sim::BodyProperties* properties_;
  sim::ClassSet stopping_;
  std::vector<sim::Body*> near_;
};

}  // namespace

std::vector<content::Spawn> spawns_for(const content::Game& game, Team team) {
  std::vector<content::Spawn> spawns;
  for (const Team wanted : {team, Team::none}) {
    std::ranges::copy_if(game.spawns, std::back_inserter(spawns),
                         [&](const content::Spawn& s) { return s.team == wanted; });
    if (!spawns.empty()) return spawns;
  }
  return {{.area = game.def().map.bounds()}};
}

sim::Motion find_spawn(std::vector<content::Spawn> spawns, const sim::BodyStore& store,
                       const sim::BodyProperties& properties, sim::Random& random) {
  Finder finder(store.tiles(), properties);
  std::rotate(spawns.begin(), spawns.begin() + static_cast<std::ptrdiff_t>(random.index(spawns.size())),
              spawns.end());

  sim::Motion best{.position = spawns.front().area.centre(), .angle = spawns.front().angle};
  float best_score = -2;
  const auto search = [&](const content::Spawn& spawn) {
    std::size_t good = 0;
    std::size_t tried = 0;
    finder.visit_places(spawn.area, random.index(std::size_t{1} << 32), [&](Vec2 at) {
      const float score = finder.score(at, store);
      if (score > best_score)
        std::tie(best, best_score) = std::pair{sim::Motion{.position = at, .angle = spawn.angle}, score};
      good += score >= 1 ? 1 : 0;
      return good < places_compared && ++tried < max_tries / 16;
    });
  };
  std::ranges::for_each(spawns, search);
  if (best_score > -2) return best;
  if (const std::optional<Vec2> near = finder.nearest_free(best.position, store))
    return {.position = *near, .angle = best.angle};
  search({.area = store.def().map.bounds(), .angle = best.angle});
  return best;
}

bool has_room(const content::Spawn& spawn, const sim::TileMap& tiles, const sim::BodyProperties& properties) {
  bool found = false;
  Finder(tiles, properties).visit_places(spawn.area, 0, [&](Vec2 /*at*/) {
    found = true;
    return false;
  });
  return found;
}

}  // namespace tilewire::match
