// Custom code that runs inside the simulation step, on both the server and the client: controllers and
// vetoes.
//
// Register the same ones on the server and in the client, so that the client can predict them. The client
// simulates a tick again after each rollback, so they must depend only on their arguments: use no clock, no
// randomness and no mutable member variables.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilewire/contact.hpp"
#include "tilewire/settings.hpp"
#include "tilewire/types.hpp"

namespace tilewire {

namespace sim {
struct Body;
struct ControllerTraits;
class BodyStore;
struct WorldDef;
}  // namespace sim

/// A handle to a number that a controller stores for each body. The number is replicated to the client, and
/// is restored by a rollback.
enum class Slot : std::uint8_t {};

/// What a controller is built from: the `move` table of its kind, and the game's buttons.
class ControllerSetup : public Settings {
 public:
  /// The maximum number of slots that one kind's controller may allocate.
  static constexpr std::size_t max_slots = 12;

  /// Returns the bit of the button with this name. Throws an `Error` if the game has no such button.
  Buttons button(std::string_view name) const;
  /// Reads a speed, or returns `otherwise` if the key is absent. Throws an `Error` if the speed is negative,
  /// or is more than 2 tiles a tick.
  float speed(std::string_view key, double otherwise);
  /// Reads a time of up to 1,000 seconds, and returns it in ticks. `otherwise` is the default, in seconds.
  int ticks(std::string_view key, double otherwise);
  /// Allocates a slot, whose value starts at 0. Throws an `Error` after `max_slots` slots.
  Slot slot();
  /// Allocates a slot that modes and vetoes can read by its name. If the kind has a value of this name, the
  /// two are kept equal, so that clients and recordings see the slot too. Throws an `Error` if the name is
  /// taken.
  Slot slot(std::string_view name);

  /// For Tilewire itself.
  ControllerSetup(Settings settings, const sim::WorldDef& def, sim::ControllerTraits& traits);
  /// For Tilewire itself.
  sim::ControllerTraits& traits(const InternalKey& /*key*/) const { return *traits_; }

 private:
  std::vector<std::string> buttons_;
  int tick_rate_;
  sim::ControllerTraits* traits_;
};

/// A read-only view of a body during the simulation step.
class StepBody {
 public:
  /// The name of its kind.
  const std::string& kind() const;
  /// The body's team, or `Team::none`.
  Team team() const;
  /// The position of the body's centre.
  Vec2 position() const;
  /// The velocity, in tiles a second.
  Vec2 velocity() const;
  /// The direction that the body faces, in degrees.
  float angle() const;
  /// The angular velocity, in degrees a second.
  float spin() const;
  /// The axis-aligned bounding box of the body's shape.
  Rect bounds() const;
  /// The body's numeric value of this name, or 0. Prediction is exact only for values that the client may
  /// see.
  double number(std::string_view name) const;
  /// The slot of this name, or 0 if the body's controller has none.
  float slot(std::string_view name) const;

  /// The body's input, quantised as it is on the network.
  Input input() const;
  /// Whether a button is down.
  bool held(Buttons button) const;
  /// Whether a button went down in this tick. It is true once for each press, even if packets are lost or
  /// repeated.
  bool pressed(Buttons button) const;

  /// For Tilewire itself.
  explicit StepBody(const sim::Body& body) : read_(&body) {}
  /// For Tilewire itself.
  const sim::Body& read(const InternalKey& /*key*/) const { return *read_; }

 private:
  const sim::Body* read_;
};

/// What a body stands on.
struct Ground {
  Vec2 normal{};    ///< The surface normal, which points out of the ground.
  Vec2 velocity{};  ///< The velocity of the ground in this tick.
};

/// Something that a body touches.
struct Touching {
  Party party{};       ///< A body, the tiles of one class, or the map's edge. It lists no cells.
  Vec2 normal{};       ///< It points from the body to the party.
  bool solid = false;  ///< False if they pass through each other.
};

/// The body that a controller steers, for one tick.
///
/// A client predicts the tiles, static bodies and platforms everywhere, and other bodies within about 3
/// tiles. So a query that finds one of those from further away is mispredicted.
class DrivenBody : public StepBody {
 public:
  /// The tick that is being stepped.
  Tick tick() const;
  /// The length of a tick in seconds.
  float dt() const;
  /// The gravity on this body, which the step adds after the controller has run.
  Vec2 gravity() const;
  /// The size of a cell of the map.
  Vec2 cell_size() const;
  /// Whether a rectangle overlaps a tile that stops this body, or extends outside the map.
  bool blocked(const Rect& area) const;
  /// The ground that the body stands on, if it slopes by at most 45 degrees. If the body stands on two
  /// surfaces, this picks the one that rises in the x direction given by the sign of `heading`, or the
  /// flatter one if `heading` is 0.
  std::optional<Ground> ground(float heading = 0) const;
  /// The surface that acts on the body: the one under its centre, or for a body that is seen from the side,
  /// the one that it stands on.
  Surface surface() const;
  /// Whether the built-in platformer has the body on a surface with `climb`.
  bool climbing() const;
  /// The classes of the tiles at a point, in the game file's order.
  std::vector<std::string_view> classes_at(Vec2 point) const;
  /// The classes of the tiles that the body overlaps or, if it is seen from the side, stands on.
  std::vector<std::string_view> classes_under() const;
  /// The first thing that the body collides with, on a line between two points. Throws an `Error` if the line
  /// is over 1,000 tiles long.
  std::optional<RayHit> cast_ray(Vec2 from, Vec2 to) const;
  /// All that the body rests against or overlaps: tiles, then the edge, and then bodies, oldest first.
  std::vector<Touching> touching() const;

  /// Sets the velocity for this tick, limited to 2 tiles a tick. Throws an `Error` if it is not finite.
  void set_velocity(Vec2 velocity);
  /// Adds to the velocity, as `Body::apply_impulse` does for a mode. Throws an `Error` if it is not finite.
  void apply_impulse(Vec2 impulse);
  /// Turns the body to face an angle, and stops its spin. Its weapons fire in that direction.
  void face(float degrees);
  /// Sets the angular velocity, limited to a quarter turn a tick. It has no effect with `fixed_rotation`.
  void set_spin(float degrees_a_second);
  /// Lets the body pass through one-way tiles and bodies, for as long as it takes to fall into one.
  void drop_through();
  /// Reads a slot.
  float get(Slot slot) const;
  /// Writes a slot. The value is rounded to a multiple of 1/4096, and clamped to between -500,000 and
  /// 500,000.
  void set(Slot slot, float value);

  /// For Tilewire itself.
  DrivenBody(sim::Body& body, sim::BodyStore& store) : StepBody(body), body_(&body), store_(&store) {}
  /// For Tilewire itself.
  sim::Body& body(const InternalKey& /*key*/) const { return *body_; }
  /// For Tilewire itself.
  sim::BodyStore& store(const InternalKey& /*key*/) const { return *store_; }

 private:
  sim::Body* body_;
  sim::BodyStore* store_;
};

/// Turns inputs into motion. One controller serves all the bodies of a kind, in every match.
class Controller {
 public:
  /// A controller lives as long as the game that it was built for.
  virtual ~Controller() = default;
  /// Runs once a tick for each body, before the physics.
  virtual void drive(DrivenBody& body) const = 0;
};

/// The built-in `top-down` controller, for yours to build on.
std::unique_ptr<Controller> top_down(ControllerSetup& setup);
/// The built-in `platformer` controller, for yours to build on.
std::unique_ptr<Controller> platformer(ControllerSetup& setup);

/// A collision veto: returns true to let two bodies pass through each other when they would collide. `self`
/// is of the kind that names the veto, and the normal points from `self` to `other`. After a true result, the
/// two keep passing through each other until they separate.
using Veto = std::function<bool(const StepBody& self, const StepBody& other, Vec2 normal)>;

/// The custom controllers and vetoes that a game file may name, in addition to the built-in ones.
struct Extensions {
  /// Controller factories, by the name used in `move.type`. Each is called once for each kind that names it.
  std::map<std::string, std::function<std::unique_ptr<Controller>(ControllerSetup&)>> controllers{};
  /// Vetoes, by the name used in a kind's `veto` key.
  std::map<std::string, Veto> vetoes{};

  /// Adds a controller class that is constructed from a `ControllerSetup&`.
  template <class T>
  Extensions& controller(const std::string& name) {
    controllers[name] = [](ControllerSetup& setup) { return std::make_unique<T>(setup); };
    return *this;
  }

  /// Adds a veto.
  Extensions& veto(const std::string& name, Veto function) {
    vetoes[name] = std::move(function);
    return *this;
  }
};

}  // namespace tilewire
