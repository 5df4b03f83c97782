// The tiles and resting bodies as one sort of body meets them. It is read from the world as it is needed.
#pragma once

#include <optional>
#include <vector>

#include "nav/scene/budget.hpp"
#include "nav/scene/mover.hpp"
#include "nav/scene/resting_bodies.hpp"
#include "nav/scene/sparse_grid.hpp"

namespace tilewire::nav {

/// What a piece of the terrain does to the body.
enum class Role : std::uint8_t {
  wall,
  one_way,
  deadly,     ///< It is in the body's `removed_by`.
  crate,      ///< It can be pushed.
  clearable,  ///< A tile in `WayOptions::through`.
  open,       ///< It lets the body in, and has a surface.
};

/// One convex piece of a tile or a body.
struct Piece {
  Rect bounds{};
  Role role{};
  /// Whether it fills its bounds.
  bool is_box = false;
  Surface surface{};
  std::optional<Vec2> spring{};
  sim::Convex shape{};
  bool is_of_body = false;

  bool operator==(const Piece&) const = default;
};

/// Bodies that are equal in this share their searches.
struct Profile {
  const Mover* mover = nullptr;
  sim::Filter filter{};
  sim::ClassSet clearable = 0;

  bool operator==(const Profile&) const = default;
};

/// What all the searches in one world share.
struct Scene {
  const sim::BodyStore* store = nullptr;
  RestingBodies resting{};
  Budget budget{};
};

class Terrain {
 public:
  /// From least to most.
  enum class Change : std::uint8_t { none, costs, walls };

  /// `reach` is how far from a point the pieces of `around` are complete, beyond the hull.
  Terrain(Scene& scene, const Profile& profile, float reach);

  /// The pieces that a hull near this point can touch. They are valid until `refresh`.
  const std::vector<Piece>& around(Vec2 point) {
    const bool is_in_last = point.x >= last_area_.x && point.x < last_area_.right() &&
                            point.y >= last_area_.y && point.y < last_area_.bottom();
    return is_in_last ? **last_ : look_up(point);
  }
  /// Reads an area again, and tells what has changed there.
  Change refresh(const Rect& area);
  /// Where the body's centre may be.
  const Rect& bounds() const { return bounds_; }

 private:
  using Bucket = std::optional<std::vector<Piece>>;

  const std::vector<Piece>& look_up(Vec2 point);
  std::vector<Piece> read(Cell bucket) const;
  std::optional<Role> role_of(const sim::Filter& filter, const sim::Material& material) const;

  Scene* scene_;
  Profile profile_;
  Vec2 margin_;
  Rect bounds_;
  sim::ClassSet classes_ = 0;
  SparseGrid<Bucket> buckets_;
  /// The bucket that was used last.
  const Bucket* last_ = nullptr;
  Rect last_area_;
};

}  // namespace tilewire::nav
