// Owns the bodies and tiles of a world, and keeps Box2D in sync with them.
#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "sim/bodies/attachment_tree.hpp"
#include "sim/bodies/body.hpp"
#include "sim/bodies/body_ids.hpp"
#include "sim/physics/physics.hpp"
#include "sim/tiles/tile_map.hpp"

namespace tilewire::sim {

/// The most bodies of all sorts that a world can hold.
inline constexpr std::size_t max_bodies_in_all = max_bodies + bodies_reserved_for_mode + max_players;

class BodyStore {
 public:
  BodyStore(std::shared_ptr<const CompiledWorld> compiled, BodyIds ids)
      : tiles_(std::move(compiled)), physics_(tiles_), ids_(ids) {}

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

  /// Sorted by id. Do not add or remove a body in a loop over this list. The first call after a removal looks
  /// at every body.
  const std::vector<std::unique_ptr<Body>>& bodies() const {
    if (!list_is_tidy_) tidy_list();
    return bodies_;
  }
  Body* find(BodyId id) const;
  const AttachmentTree& attachments() const { return attachments_; }

  bool has_room_for_shot() const { return bodies_without_player_ < max_bodies; }

  /// Adds a new body, with the next id. Throws an `Error` if there is no room, unless it is a player's body.
  Body& spawn(BodyProperties properties, const Motion& motion);
  /// Adds a body that already has an id, because the server made it.
  Body& add(const BodyProperties& properties, const Motion& motion, bool ghost = false);
  void remove(Body& body);
  template <class Predicate>
  void remove_if(Predicate unwanted) {
    for (std::size_t i = bodies().size(); i-- > 0;) {
      if (Body& body = *bodies_[i]; unwanted(body)) take_out(body);
    }
  }
  /// Changes a body's motion between steps.
  void place(Body& body, const Motion& motion);
  void set_properties(Body& body, const BodyProperties& properties);
  /// Puts a body into a state, and adds it if it is missing. Every other field gets the value that a new body
  /// has.
  void restore(const BodyProperties& properties, const BodyState& state);
  void set_tile(const TileChange& change);

  Relation relation(const Body& body, const Obstacle& other) const {
    return relate(body, other, def(), tick_);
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
  /// Removes a body from everything but `bodies_`.
  void take_out(Body& body);
  /// Frees the removed bodies, and sorts the added ones into their places.
  void tidy_list() const;
  bool blocks_unless_vetoed(const SolverContact& contact) const;
  void note_watched_categories(const Filter& filter);

  TileMap tiles_;
  /// To erase or insert in the middle would move all later bodies each time. So a removed body stays in this
  /// list, without a `proxy`, and a new one goes to the end, until the list is next read.
  mutable std::vector<std::unique_ptr<Body>> bodies_;
  mutable bool list_is_tidy_ = true;
  std::unordered_map<BodyId, Body*> by_id_;
  std::size_t bodies_without_player_ = 0;
  AttachmentTree attachments_;
  Physics physics_;
  BodyIds ids_;
  Tick tick_{};
  /// Every category that has ever been in a `contacts` or `removed_by` mask.
  std::uint64_t watched_categories_ = 0;
  std::vector<SolverContact> contacts_;
  std::vector<Body*> near_;
  mutable std::optional<std::string> script_error_;
};

}  // namespace tilewire::sim
