// The shared step. The server runs it for a match, and the client runs the same code to predict.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sim/contact_tracker.hpp"
#include "sim/platforms.hpp"
#include "sim/spacing.hpp"
#include "sim/stage.hpp"
#include "sim/touch_finder.hpp"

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
  explicit World(std::shared_ptr<const Rules> rules, std::optional<PlayerId> predicting = std::nullopt);

  const Stage& stage() const { return stage_; }
  Stage& stage() { return stage_; }
  const WorldDef& def() const { return stage_.def(); }
  Tick tick() const { return stage_.tick(); }
  const ContactTracker& contacts() const { return contacts_; }

  void step();
  /// The next contact event. Take them all between two steps.
  std::optional<ContactEvent> next_contact() { return contacts_.next(); }
  /// The bodies that the last step wants removed, each for its `doom`. They stay until the caller does it.
  const std::vector<BodyId>& doomed() const { return doomed_; }
  const std::vector<BodyId>& crushed() const { return platforms_.crushed(); }
  const std::vector<FiredRay>& rays() const { return rays_; }

  // Changes between steps. Each ends the contacts that it parts.

  /// Gives the body the next id.
  Body& spawn(Facts facts, const Motion& motion);
  void remove(Body& body);
  void teleport(Body& body, Vec2 position);
  void set_motion(Body& body, const Motion& motion);
  void restate(Body& body, Facts facts);
  void set_tile(const TileChange& change);

 private:
  void follow_paths();
  void drive_bodies();
  void fire(Body& shooter, std::uint32_t weapon);
  bool blocks(const Meeting& meeting);
  void load_spring(const Meeting& meeting);
  void release_springs();
  void round_motion();
  void carry_bodies();
  void forget_parted();
  void find_doomed();
  void anchor(Facts& facts, const Motion& motion) const;

  Stage stage_;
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
  std::vector<BodyId> doomed_;
};

}  // namespace tilewire::sim
