// The shared step. The server runs it for a match, and the client runs the same code to predict.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sim/contacts/contact_tracker.hpp"
#include "sim/contacts/touch_finder.hpp"
#include "sim/movement/platforms.hpp"
#include "sim/movement/spacing.hpp"
#include "sim/physics/body_store.hpp"

namespace tilewire::sim {

/// Ids from here up name the shots that a client has predicted and the server has not confirmed yet.
inline constexpr std::uint32_t first_predicted_id = 0x80000000;

/// Weapons hold their fire in a world this full.
inline constexpr std::size_t max_bodies = 65536;

/// A ray weapon that was fired in this tick. What it hits is for the server to say.
struct FiredRay {
  BodyId shooter{};
  std::uint32_t weapon = 0;
  Vec2 from{};
  Vec2 heading{};
};

class World {
 public:
  /// The world of a match. With `predicting`, a client's: it fires only that player's weapons, and tracks no
  /// contacts.
  explicit World(std::shared_ptr<const CompiledWorld> compiled,
                 std::optional<PlayerId> predicting = std::nullopt);

  const BodyStore& store() const { return store_; }
  BodyStore& store() { return store_; }
  const WorldDef& def() const { return store_.def(); }
  Tick tick() const { return store_.tick(); }
  const ContactTracker& contacts() const { return contacts_; }

  void step();
  /// The next contact event. Take them all between two steps.
  std::optional<ContactEvent> next_contact() { return contacts_.next(); }
  /// The bodies that the last step wants removed, each for its `pending_removal`. They stay until the caller
  /// does it.
  const std::vector<BodyId>& pending_removals() const { return pending_removals_; }
  const std::vector<BodyId>& crushed() const { return platforms_.crushed(); }
  const std::vector<FiredRay>& rays() const { return rays_; }

  // Changes between steps. Each ends the contacts that it parts.

  /// Gives the body the next id.
  Body& spawn(BodyProperties properties, const Motion& motion);
  void remove(Body& body);
  void teleport(Body& body, Vec2 position);
  void set_motion(Body& body, const Motion& motion);
  void set_properties(Body& body, BodyProperties properties);
  void set_tile(const TileChange& change);

 private:
  void follow_paths();
  void drive_bodies();
  void fire(Body& shooter, std::uint32_t weapon);
  bool blocks(const SolverContact& contact);
  void load_spring(const SolverContact& contact);
  void release_springs();
  void round_motion();
  void carry_bodies();
  void forget_parted();
  void find_pending_removals();
  void anchor(BodyProperties& properties, const Motion& motion) const;

  BodyStore store_;
  std::optional<PlayerId> predicting_;
  TouchFinder touches_;
  ContactTracker contacts_;
  Spacing spacing_;
  Platforms platforms_;
  Physics::Hooks hooks_;
  std::uint32_t next_id_;
  std::vector<std::pair<Body*, std::uint32_t>> volleys_;
  std::vector<std::pair<Body*, Vec2>> sprung_;
  std::vector<FiredRay> rays_;
  std::vector<BodyId> pending_removals_;
};

}  // namespace tilewire::sim
