// A fast copy of the platformer controller, on a box that meets only the terrain. A search tries its jumps on
// this, at a hundredth of the cost of the real step.
#pragma once

#include <optional>

#include "nav/scene/terrain.hpp"

namespace tilewire::nav {

/// What holds a platformer up.
enum class Footing : std::uint8_t { none, ground, ladder, spring };

struct Stance {
  /// The centre of its hull.
  Vec2 at{};
  /// Its x is relative to `carried`.
  Vec2 velocity{};
  /// With `spring`, it has just been launched.
  Footing footing{};
  int jumps_left = 0;
  /// The controller's count of coyote time.
  int ground_ticks = 0;
  int dropping = 0;
  bool holds_jump = false;
  /// Whether letting go of the button would cut a jump short.
  bool can_cut = false;
  /// The speed of the belt or platform that it last stood on.
  float carried = 0;

  // These describe the ground that it stands on.
  Surface surface{};
  bool on_one_way = false;
  bool on_slope = false;
};

class PlatformerModel {
 public:
  PlatformerModel(Scene& scene, const Profile& profile);

  const Mover& mover() const { return mover_; }
  float dt() const { return dt_; }
  /// Half the size of the box.
  Vec2 half() const { return half_; }
  /// Whether the real body leaves a ledge when the model's box does. A round one rolls off earlier.
  bool is_exact_at_edges() const { return mover_.hull.radius == 0; }

  /// The stance of a real body.
  Stance observe(const sim::Body& body);
  /// Advances by a tick. Returns false if the body is lost: it is removed, or slides down a steep face.
  bool step(Stance& stance, const Input& input);

  /// The `move.x` that takes the body to an x soonest, and stops it there.
  float steer(const Stance& stance, float x) const;
  /// The input that takes it to a point along a ladder.
  Input climb_toward(const Stance& stance, Vec2 point) const;
  /// Whether it can stop before the end of the ground that it stands on.
  bool can_stop(const Stance& stance);

  /// At rest on the first ground below a place, if there is one within this depth.
  std::optional<Stance> stand_below(Vec2 place, float depth);
  /// At rest where a walk to an x ends, which is earlier at a wall. Nothing if it leaves the ground.
  std::optional<Stance> walk(Stance stance, float x);
  /// At rest where a climb toward a point ends. Nothing if it falls.
  std::optional<Stance> climb(Stance stance, Vec2 point);
  /// Whether more than its very edge is on the ground.
  bool stands_firmly(const Stance& stance);
  bool fits(Vec2 place) { return fits(place, half_); }
  bool is_in_wall(Vec2 point) { return !fits(point, {}); }
  bool touches_ladder(Vec2 place) { return ladder_at(place).has_value(); }
  /// Whether a body at this place counts as being at a point.
  bool covers(Vec2 place, Vec2 point) const;

  Terrain::Change refresh(const Rect& area) { return terrain_.refresh(area); }

 private:
  struct Floor {
    const Piece* piece = nullptr;
    float top = 0;
    float gradient = 0;
    bool is_solid = false;
  };
  struct Ladder {
    float top = 0;
    float speed = 0;
  };

  /// The highest floor from `above` the feet to `below` them.
  std::optional<Floor> floor_at(Vec2 place, float half_width, float above, float below, bool drops);
  std::optional<Ladder> ladder_at(Vec2 place);
  bool fits(Vec2 place, Vec2 half);
  bool is_lost(Vec2 place);

  bool hold_ladder(Stance& stance, Vec2 move);
  void run(Stance& stance, float move) const;
  void renew_jumps(Stance& stance) const;
  bool move(Stance& stance, Vec2 way);
  void move_across(Stance& stance, Vec2 way, float lift);
  void rise(Stance& stance, float way, float start_x);
  void land(Stance& stance, const Floor& floor) const;
  float braking(const Stance& stance) const;

  Scene* scene_;
  Mover mover_;
  float dt_;
  Vec2 half_;
  /// Half the width of the part that it lands on.
  float half_sole_;
  /// The furthest that the body moves in a tick, on each axis.
  float max_stride_;
  Terrain terrain_;
};

}  // namespace tilewire::nav
