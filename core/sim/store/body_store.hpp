// Owns the bodies and tiles of a world, and keeps Box2D in sync with them.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "sim/bodies/attachment_tree.hpp"
#include "sim/bodies/body.hpp"
#include "sim/bodies/body_ids.hpp"
#include "sim/bodies/body_list.hpp"
#include "sim/bodies/joint_graph.hpp"
#include "sim/physics/physics.hpp"
#include "sim/tiles/tile_map.hpp"

namespace tilewire::sim {

/// The most bodies of all sorts that a world can hold.
inline constexpr std::size_t max_bodies_in_all = max_bodies + bodies_reserved_for_mode + max_players;

class BodyStore {
 public:
  BodyStore(std::shared_ptr<const CompiledWorld> compiled, BodyIds ids)
      : tiles_(std::move(compiled)),
        physics_(tiles_),
        ids_(ids),
        active_ticks_(def().snapshot_interval() + 1) {}

  const CompiledWorld& compiled() const { return tiles_.compiled(); }
  const WorldDef& def() const { return tiles_.def(); }
  const TileMap& tiles() const { return tiles_; }
  Physics& physics() { return physics_; }
  const Physics& physics() const { return physics_; }
  /// The tick that was stepped last, or that is being stepped.
  Tick tick() const { return tick_; }
  void set_tick(Tick tick) {
    tick_ = tick;
    script_error_.reset();
  }
  /// Goes on from the tick and the body ids of another store. This one must be new.
  void continue_from(const BodyStore& earlier) {
    tick_ = earlier.tick_;
    ids_ = earlier.ids_;
  }

  // These lists are sorted by id. Do not add or remove a body in a loop over one. The first call after such a
  // change looks at the whole list.

  /// Nothing that runs in every tick may use this list.
  const std::vector<Body*>& bodies() const { return all_.sorted(); }
  const std::vector<Body*>& bodies_of_kind(const std::string& name) const { return by_kind_[name].sorted(); }
  /// All but those that `outlasts_rollback` names.
  const std::vector<Body*>& rollback_bodies() const { return rolled_back_.sorted(); }
  /// The bodies that move, act by themselves, or have changed within the last snapshot interval. A step
  /// looks at no others, and a snapshot finds here all that has changed since the one before.
  const std::vector<Body*>& active() const { return active_.sorted(); }

  Body* find(BodyId id) const;
  const AttachmentTree& attachments() const { return attachments_; }
  const JointGraph& joints() const { return joints_; }

  bool has_room_for_shot() const { return bodies_without_player_ < max_bodies; }

  /// Adds a new body, with the next id. Throws an `Error` if there is no room, unless it is a player's body.
  Body& spawn(BodyProperties properties, const Motion& motion);
  /// Adds a body that already has an id, because the server made it.
  Body& add(const BodyProperties& properties, const Motion& motion, bool ghost = false);
  void remove(Body& body);
  /// Changes a body's motion between steps.
  void place(Body& body, const Motion& motion);
  void set_properties(Body& body, const BodyProperties& properties);
  /// A body's state, with its motion rounded as it is on the wire.
  static BodyState state_of(const Body& body, bool with_ammo);
  /// Puts a body into a state, and adds it if it is missing. Every other field gets the value that a new body
  /// has. The state's `solver` is left to `Physics::restore`.
  Body& restore(const BodyProperties& properties, const BodyState& state);
  /// Brings the joints in Box2D up to date. A joint is there only if both of its bodies are in the world.
  void connect_joints();
  JointView view_of(const Body& owner, const Joint& joint) const;
  /// Does nothing if the body has no such joint of its own.
  void remove_joint(Body& owner, JointId joint);
  void set_tile(const TileChange& change);

  /// Call it for any change to a body that is not made through this class.
  void activate(Body& body) {
    if (!body.active()) active_.add(body);
    body.active_ticks = active_ticks_;
  }
  /// Call it at the end of a step for each active body to which nothing has happened.
  void note_idle_tick(Body& body) {
    if (--body.active_ticks == 0) active_.note_departure();
  }
  /// Gives the bodies whose lifetime is over a `pending_removal`, unless they have one.
  void mark_expired_bodies();

  Relation relation(const Body& body, const Obstacle& other, PartIndex part = 0) const {
    return relate(body, part, other, def(), tick_);
  }
  /// Whether a contact of this body can be reported or can remove a body. Other bodies need no contact
  /// tracking.
  bool watched(const Body& body) const;
  /// Whether the contact is solid, given the filters, one-way surfaces and vetoes.
  bool is_solid(const SolverContact& contact) const;
  /// Whether a veto objects to a contact that would otherwise be solid.
  bool vetoed(const SolverContact& contact) const;
  /// The solid contacts that the body would have if it were moved by `shift`. The list is valid until the
  /// next call.
  const std::vector<SolverContact>& solid_contacts(Body& body, Vec2 shift = {});

  /// Appends the memory that is worth prefetching before the next step.
  void list_hot_memory(std::vector<MemoryRange>& out) const;

  /// Runs a controller or a veto. If its script fails, the step goes on without scripts, so that Box2D and
  /// the world stay in order.
  template <class Work>
  void run_step_code(bool is_script, Work work) const {
    if (is_script && script_error_) return;
    try {
      work();
    } catch (const ScriptError& failure) {
      script_error_ = failure.what();
    }
  }
  /// The error of the script that has failed since the last `set_tick`.
  const std::optional<std::string>& script_error() const { return script_error_; }

 private:
  /// Adds the body to the counts and indices that depend on its properties, or takes it out of them.
  void index(Body& body);
  void unindex(const Body& body);
  void free_removed_bodies();
  /// Call it when the body has been added to Box2D.
  void mark_joints_stale(const Body& body);
  bool blocks_unless_vetoed(const SolverContact& contact) const;
  void note_watched_categories(const Filter& filter);

  TileMap tiles_;
  std::unordered_map<BodyId, std::unique_ptr<Body>> by_id_;
  /// The lists may still point to these.
  std::vector<std::unique_ptr<Body>> removed_;
  BodyList all_;
  mutable std::map<std::string, BodyList> by_kind_;
  BodyList rolled_back_{[](const Body& body) { return !outlasts_rollback(body.properties); }};
  BodyList active_{[](const Body& body) { return body.active(); }};
  /// The bodies that have a lifetime, by the tick in which it ends.
  std::set<std::pair<Tick, BodyId>> expiries_;
  std::size_t bodies_without_player_ = 0;
  AttachmentTree attachments_;
  JointGraph joints_;
  /// The bodies whose joints `connect_joints` must look at.
  std::set<BodyId> stale_joints_;
  Physics physics_;
  BodyIds ids_;
  std::int32_t active_ticks_;
  Tick tick_{};
  /// Every category that has ever been in a `contacts` or `removed_by` mask.
  std::uint64_t watched_categories_ = 0;
  std::vector<SolverContact> contacts_;
  std::vector<Body*> near_;
  mutable std::optional<std::string> script_error_;
};

}  // namespace tilewire::sim
