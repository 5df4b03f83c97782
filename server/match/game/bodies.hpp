// The bodies of a match: the changes that a mode can make to them, and what only the server knows about them.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "sim/server_world.hpp"
#include "tilewire/match.hpp"

namespace tilewire::match {

/// Every method that takes a `BodyId`, except `exists` and `audience`, throws an `Error` if that body is
/// gone. The caller has checked the other arguments.
class Bodies {
 public:
  explicit Bodies(sim::ServerWorld& world) : world_(&world) {}

  bool exists(BodyId id) const { return world_->store().find(id) != nullptr; }
  const sim::Body& at(BodyId id) const;
  /// The oldest body with this tag, or none.
  BodyId tagged(std::int64_t tag) const;
  /// The Tiled object that the body was made from, or null.
  const MapObject* object(BodyId id) const;
  /// The living body that was made from this Tiled object, or `BodyId::none`.
  BodyId made_from(const MapObject* object) const;
  /// Which clients may see one of the body's values.
  Audience audience(BodyId id, std::string_view value) const;

  BodyId spawn(sim::BodyProperties properties, const sim::Motion& motion, const MapObject* object = nullptr);
  /// Neither the mode nor the clients are told. `MatchState::remove_body` does that.
  void remove(BodyId id);

  void teleport(BodyId id, Vec2 position);
  void set_velocity(BodyId id, Vec2 velocity);
  void apply_impulse(BodyId id, Vec2 impulse) { world_->apply_impulse(at(id).id(), impulse); }
  void set_angle(BodyId id, float degrees);
  void set_spin(BodyId id, float degrees_a_second);
  void set_type(BodyId id, BodyType type);
  void set_filter(BodyId id, const sim::Filter& filter);
  void set_values(BodyId id, Values values, std::vector<std::string> booleans);
  void set_audience(BodyId id, std::string_view value, Audience audience);
  /// Throws an `Error` if the body would carry itself, directly or through others.
  void attach(BodyId id, BodyId carrier, Vec2 offset, bool turns);
  void detach(BodyId id);
  /// Throws an `Error` if the body has no room for another joint.
  JointId add_joint(BodyId id, const JointDef& def);
  /// The joints that end at a body, oldest first.
  std::vector<JointView> joints(BodyId id) const;
  /// The joint may also have been made for the body at its other end. Nothing happens if it is gone.
  void remove_joint(BodyId id, JointId joint);
  /// Throws an `Error` if the joint is gone, or cannot have this motor.
  void set_motor(BodyId id, JointId joint, std::optional<Motor> motor);
  /// Sets the input of a body that has no player. A button that was not held before counts as pressed.
  void steer(BodyId id, const Input& input);
  /// `last_tick` is the last tick of the freeze, if that is known.
  void set_frozen(BodyId id, bool frozen, std::optional<Tick> last_tick = std::nullopt);

 private:
  struct ServerBodyData {
    const MapObject* object = nullptr;
    std::map<std::string, Audience, std::less<>> audiences{};
  };

  /// The body for which a joint that ends at `id` was made, or none.
  BodyId owner_of(BodyId id, JointId joint) const;
  template <class Change>
  void change_properties(BodyId id, Change change);
  template <class Change>
  void change_motion(BodyId id, Change change);

  sim::ServerWorld* world_;
  /// Only for the bodies that have any.
  std::map<BodyId, ServerBodyData> server_data_;
  /// The latest body of each Tiled object. That body may be gone.
  std::map<const MapObject*, BodyId> made_from_;
  std::set<std::pair<std::int64_t, BodyId>> by_tag_;
};

}  // namespace tilewire::match
