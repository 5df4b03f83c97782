// Microbenchmarks of the parts of a tick, and of loading a map. Compare only figures from the same run.
#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <malloc.h>

#include <tuple>
#include "match/replication/snapshot_writer.hpp"
#include "support/rig.hpp"
#include "tilewire/v1/packet.pb.h"

namespace tilewire::test {
namespace {

constexpr int players = 64;
constexpr const char* runners =
    "player = 'runner'\ntiles.wall = {}\nkinds.runner = { box = [0.9, 0.9], move = { type = 'top-down', "
    "speed = 6 } }";

/// Randomly scattered single tiles, which give the longest outline for their number.
Rows scattered(std::size_t side) {
  sim::Random random(1);
  Rows rows(side, std::string(side, '.'));
  for (std::string& row : rows) {
    for (char& cell : row) cell = random.chance(0.15) ? '#' : '.';
  }
  return rows;
}

GamePtr arena() {
  return shared_file("").empty() ? game_of(runners, scattered(64))
                                 : content::load_game(shared_file("arena/game.toml"));
}

/// Players who wander as the bots do.
class Crowd {
 public:
  explicit Crowd(const GamePtr& game) : state({game, mode<Mode>("sandbox")}, {}) {
    for (int i = 0; i < players; ++i) state.join({});
    for (int i = 0; i < 300; ++i) tick();
  }

  void tick() {
    for (const auto& [id, seat] : state.roster().seats()) {
      if (random_.chance(1.0 / 30))
        state.roster().set_input(
            id, sim::Command::from({.move = direction(static_cast<float>(random_.between(0, 360)))}));
    }
    state.tick();
  }

  match::MatchState state;

 private:
  sim::Random random_{2};
};

void step_arena(benchmark::State& state) {
  Crowd crowd(arena());
  while (state.KeepRunning()) crowd.tick();
}

void step_large_map(benchmark::State& state) {
  Crowd crowd(game_of(runners, scattered(1000)));
  while (state.KeepRunning()) crowd.tick();
}

void load_map(benchmark::State& state) {
  const auto side = static_cast<std::size_t>(state.range(0));
  const Scratch scratch;
  scratch.write("map.tmx", tmx(scattered(side)));
  const std::string file = scratch.write("game.toml", fmt::format("map = 'map.tmx'\n{}", runners));
  const auto allocated = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
  while (state.KeepRunning()) {
    const double before = allocated();
    const GamePtr game = content::load_game(file);
    state.counters["bytes_a_cell"] = (allocated() - before) / static_cast<double>(side * side);
  }
}

/// One snapshot for each of the 64 clients.
void encode_snapshots(benchmark::State& state) {
  Crowd crowd(arena());
  match::WorldSnapshot world_snapshot(crowd.state.world().def());
  std::vector<match::SnapshotWriter> replicas(players);
  v1::Snapshot snapshot;
  std::string bytes;
  for (net::PacketNumber packet = 0; state.KeepRunning(); ++packet) {
    state.PauseTiming();
    crowd.tick();
    crowd.tick();
    state.ResumeTiming();
    world_snapshot.capture(crowd.state.world().store());
    for (const auto& [id, seat] : crowd.state.roster().seats()) {
      const match::Viewer viewer{.player = id, .body = seat.body};
      match::SnapshotWriter& snapshot_writer = replicas[number(id) - 1];
      snapshot.Clear();
      snapshot_writer.update_visible_set(world_snapshot, viewer, std::nullopt);
      snapshot_writer.write({&crowd.state, &world_snapshot, &viewer, packet, 1100, 0.07F}, snapshot);
      std::ignore = snapshot.SerializeToString(&bytes);
    }
  }
}

/// The `update` of one client among 64, at 150 ms with loss, including rollback and replay.
void client_update(benchmark::State& state) {
  Rig rig(arena());
  for (std::uint64_t i = 1; i < players; ++i) rig.add(bad_link(), {.draws = false}).wander(i);
  Remote& remote = rig.join(bad_link());
  remote.wander(0);
  rig.run(2s);
  remote.frozen = true;
  std::vector<float> microseconds;
  while (state.KeepRunning()) {
    const net::Time next = remote.next_frame;
    rig.run_until([&] { return remote.next_frame != next; }, 1s);
    const auto start = std::chrono::steady_clock::now();
    remote.client.update();
    const Seconds spent = std::chrono::steady_clock::now() - start;
    state.SetIterationTime(spent.count());
    microseconds.push_back(static_cast<float>(spent.count() * 1e6));
    remote.play(remote.client);
  }
  state.counters["p99_us"] = quantile(microseconds, 0.99);
}

BENCHMARK(step_arena)->Unit(benchmark::kMicrosecond)->Iterations(7200);
BENCHMARK(step_large_map)->Unit(benchmark::kMicrosecond)->Iterations(7200);
BENCHMARK(load_map)->Unit(benchmark::kMillisecond)->Arg(250)->Arg(500)->Arg(1000)->Arg(2000);
BENCHMARK(encode_snapshots)->Unit(benchmark::kMicrosecond)->Iterations(3000);
BENCHMARK(client_update)->Unit(benchmark::kMicrosecond)->Iterations(6000)->UseManualTime();

}  // namespace
}  // namespace tilewire::test

BENCHMARK_MAIN();
