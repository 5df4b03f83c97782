// Code of your own that runs inside the shared step: controllers and vetoes.
//
// Register the same ones on the server and in the client, and they are predicted. The client runs a tick many
// times over, so they must depend on their arguments alone: no clock, no randomness, no changing members.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilewire/settings.hpp"
#include "tilewire/types.hpp"

namespace tilewire {

namespace sim {
struct Body;
class BodyStore;
}  // namespace sim

/// A number that a controller keeps for each body. It is replicated, and restored by a rewind.
enum class Slot : std::uint8_t {};

/// What a controller is built from: the `move` table of its kind, and the game's buttons.
class ControllerSetup : public Settings {
 public:
  /// The slots that one kind's controller may take.
  static constexpr std::size_t max_slots = 12;

  /// The button of this name. Throws if the game has none.
  Buttons button(std::string_view name) const;
  /// A speed. Throws if it is more than the physics can carry at this tick rate.
  float speed(std::string_view key, double otherwise);
  /// A time of up to 1,000 seconds, as a number of ticks.
  int ticks(std::string_view key, double otherwise);
  /// A new slot, which starts at 0.
  Slot slot();

 private:
  friend Access;
  ControllerSetup(Settings settings, std::vector<std::string> buttons, int tick_rate);

  std::vector<std::string> buttons_;
  int tick_rate_;
  std::size_t slots_ = 0;
};

/// A body inside the step, to read.
class StepBody {
 public:
  /// The name of its kind.
  const std::string& kind() const;
  /// Whose it is.
  Team team() const;
  /// Its centre.
  Vec2 position() const;
  /// In tiles a second.
  Vec2 velocity() const;
  /// The way it faces.
  float angle() const;
  /// The upright rectangle round its shape.
  Rect bounds() const;
  /// One of its values, or 0. Prediction is exact only for values that the client may see.
  double number(std::string_view name) const;

 private:
  friend Access;
  friend class DrivenBody;
  explicit StepBody(const sim::Body& body) : read_(&body) {}

  const sim::Body* read_;
};

/// What a body stands on.
struct Ground {
  Vec2 normal{};    ///< Out of the ground.
  Vec2 velocity{};  ///< The ground's own, in this tick.
};

/// The body that a controller steers, for one tick.
class DrivenBody : public StepBody {
 public:
  /// The player's input, rounded as it travels.
  Input input() const;
  /// Whether a button is down.
  bool held(Buttons button) const;
  /// Whether a button went down in this tick. It is true once for each press, whatever the link does.
  bool pressed(Buttons button) const;

  /// The length of a tick in seconds.
  float dt() const;
  /// The gravity on this body, which the step adds after the controller has run.
  Vec2 gravity() const;
  /// The size of a cell of the map.
  Vec2 cell_size() const;
  /// Whether tiles that stop this body, or the outside of the map, lie in a rectangle.
  bool blocked(const Rect& area) const;
  /// The ground underfoot, if it slopes by 45 degrees at most. Of two, the one that rises toward `heading`.
  std::optional<Ground> ground(float heading = 0) const;

  /// Sets the velocity for this tick. One that is not a number is refused with an `Error`.
  void set_velocity(Vec2 velocity);
  /// Turns it to face an angle, which weapons fire along.
  void face(float degrees);
  /// Reads a slot.
  float get(Slot slot) const;
  /// Writes a slot. It keeps steps of 1/4096, up to 500,000 either way.
  void set(Slot slot, float value);

 private:
  friend Access;
  DrivenBody(sim::Body& body, sim::BodyStore& store) : StepBody(body), body_(&body), store_(&store) {}

  sim::Body* body_;
  sim::BodyStore* store_;
};

/// Turns inputs into motion. One controller serves all the bodies of a kind, in every match.
class Controller {
 public:
  /// It lives as long as the game that it was built for.
  virtual ~Controller() = default;
  /// Runs once a tick for each body, before the physics.
  virtual void drive(DrivenBody& body) const = 0;
};

/// The built-in `top-down` controller, for yours to build on.
std::unique_ptr<Controller> top_down(ControllerSetup& setup);
/// The built-in `platformer` controller, for yours to build on.
std::unique_ptr<Controller> platformer(ControllerSetup& setup);

/// Returns true to let two bodies pass that would collide. `self` is of the kind that names the veto, and the
/// normal points from it to `other`. A pass holds until the two part.
using Veto = std::function<bool(const StepBody& self, const StepBody& other, Vec2 normal)>;

/// The controllers and vetoes that a game file may name, beside the built-in ones.
struct Extensions {
  /// By the name that `move.type` gives. Each is called once for each kind that names it.
  std::map<std::string, std::function<std::unique_ptr<Controller>(ControllerSetup&)>> controllers{};
  /// By the name that `veto` gives.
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
