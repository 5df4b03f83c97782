// Why players in a crowd are corrected. Each correction is explained by stepping the server's own state
// again.
#include <fmt/core.h>

#include "sim/world.hpp"
#include "support/rig.hpp"

namespace tilewire::test {
namespace {

/// The state of each body on the server after each tick. It is whole for top-down players without inertia.
class ServerHistory {
 public:
  explicit ServerHistory(const GamePtr& game) : game_(game), world_(game->compiled, {}) {}

  void record(Match& match) {
    for (const Body& body : match.bodies()) {
      states_[match.tick()][body.id()] = {
          body.id(), {body.position(), body.velocity(), body.angle()}, {sim::Command::from(body.input())}};
      const sim::WorldDef& def = game_->def();
      properties_.try_emplace(body.id(), sim::BodyProperties::of(def, def.kind_named(body.kind())))
          .first->second.id = body.id();
    }
  }

  /// Whether a client would have been right at `tick`, if it knew all bodies at `base`, and the others'
  /// inputs for `ahead` more ticks.
  bool foresees(BodyId own, Tick base, Tick tick, int ahead) {
    sim::WorldState start{base};
    for (const auto& [id, state] : states_.at(base)) start.bodies.push_back({&properties_.at(id), state});
    world_.restore(start);
    while (world_.tick() < tick) {
      const Tick next = world_.tick() + 1;
      for (sim::Body* body : world_.store().bodies()) {
        if (body->id() == own || next - base <= ahead)
          body->rollback.command = states_.at(next).at(body->id()).rollback.command;
      }
      world_.step();
    }
    return world_.store().find(own)->motion == states_.at(tick).at(own).motion;
  }

 private:
  GamePtr game_;
  sim::World world_;
  std::map<Tick, std::map<BodyId, sim::BodyState>> states_;
  std::map<BodyId, sim::BodyProperties> properties_;
};

struct Correction {
  BodyId body{};
  /// The newest snapshot that the client had when it first predicted `tick`.
  Tick base{};
  Tick tick{};
  float distance = 0;
};

/// Lists a client's corrections, except in the rare frames that bring two snapshots.
void list_corrections(Remote& remote, std::vector<Correction>& out) {
  remote.play = [&out, play = remote.play, bases = std::map<Tick, Tick>(),
                 mispredictions = std::uint64_t{0}](Client& client) mutable {
    play(client);
    const LinkStats stats = client.stats();
    // The lead is counted from a time within the tick before `tick`.
    const Tick newest = client.tick() - static_cast<int>(stats.lead.count() * ticks_per_second + 1e-6) - 1;
    bases.try_emplace(client.tick(), newest);
    if (std::exchange(mispredictions, stats.mispredictions) == stats.mispredictions ||
        client.corrections().size() != 1 || newest < bases.begin()->first)
      return;
    out.push_back(
        {client.own_body()->id, bases.lower_bound(newest)->second, newest, client.corrections()[0]});
  };
}

TEST(Corrections, AmongSixtyFourWanderingEnemiesTheyAreSmallAndCouldNotBeForeseen) {
  TILEWIRE_NEEDS_SHARED();
  // On this link, the server nearly always has a player's inputs for so many ticks to come.
  constexpr int buffered_ticks = 3;
  const GamePtr game = content::load_game(shared_file("arena/game.toml"));
  ServerHistory history(game);
  std::vector<Correction> corrections;
  Rig rig(game);
  std::vector<Remote*> remotes;
  for (std::uint64_t i = 0; i < 64; ++i) remotes.emplace_back(&rig.add(bad_link()))->wander(i);
  rig.hooks.tick = [&](Match& match) { history.record(match); };
  rig.run(3s);
  for (Remote* remote : remotes) list_corrections(*remote, corrections);
  rig.run(27s);

  std::vector<float> all;
  for (const Remote* remote : remotes)
    all.insert(all.end(), remote->corrections.begin(), remote->corrections.end());
  EXPECT_GT(all.size(), 50000U);
  EXPECT_LT(quantile(all, 0.99), 0.1);

  std::size_t without_new_input = 0;
  std::size_t by_buffered_input = 0;
  for (const Correction& each : corrections) {
    if (history.foresees(each.body, each.base, each.tick, 0)) {
      ++without_new_input;
    } else if (history.foresees(each.body, each.base, each.tick, buffered_ticks)) {
      ++by_buffered_input;
    } else {
      ASSERT_TRUE(history.foresees(each.body, each.base, each.tick, INT_MAX)) << "the history is not whole";
    }
  }
  EXPECT_GT(corrections.size(), 500U);
  EXPECT_LT(without_new_input + by_buffered_input, corrections.size() / 20);
  RecordProperty(
      "corrections",
      fmt::format("p99 {:.3f}; of {} snapshots, {} were corrected: {} without a new input, {} by a "
                  "buffered input, and the rest by a later one",
                  quantile(all, 0.99), all.size(), corrections.size(), without_new_input, by_buffered_input));
}

}  // namespace
}  // namespace tilewire::test
