// Microbenchmarks of the parts of a tick, of loading a map, and of large changes to a world. Compare only
// figures from the same run.
#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <malloc.h>

#include <ctime>

#include "match/replication/snapshot_writer.hpp"
#include "support/rig.hpp"
#include "workloads/modes.hpp"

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
  match::WorldSnapshot world_snapshot(crowd.state.game());
  std::vector<match::KnownBodies> clients(players, match::KnownBodies(net::SnapshotFormat::dense));
  match::SnapshotWriter writer;
  std::string bytes;
  for (net::PacketNumber packet = 0; state.KeepRunning(); ++packet) {
    state.PauseTiming();
    crowd.tick();
    crowd.tick();
    state.ResumeTiming();
    world_snapshot.capture(crowd.state);
    for (const auto& [id, seat] : crowd.state.roster().seats()) {
      const match::Viewer viewer{.player = id, .body = seat.body};
      match::KnownBodies& known = clients[number(id) - 1];
      known.update(world_snapshot, viewer, crowd.state.game());
      writer.write({&crowd.state, &world_snapshot, &viewer, &known, 0.07F}, {packet, 1100}, bytes);
      known.on_delivery({packet, true});
    }
    world_snapshot.forget_changes();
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

/// The server's tick and the client's `update`, for one walking player among idle bodies. With warm caches
/// and no system calls, this is the hardest test of what those bodies cost.
void among_idle_bodies(benchmark::State& state, const char* kind) {
  const std::int64_t view_range = state.range(1);
  Rig rig(
      game_of((view_range > 0 ? fmt::format("view_range = {}\n", view_range) : "") + workloads::Idle::game));
  workloads::Idle rules(kind, static_cast<int>(state.range(0)));
  rig.hooks.start = [&](Match& match) { rules.on_start(match); };
  rig.hooks.join = [&](Match& match, const Player& player) { rules.on_join(match, player); };
  Remote& remote = rig.join(link(60ms));
  remote.play = [](Client& client) { client.set_input({.move = workloads::Idle::walk(client.tick())}); };
  rig.run(5s);
  remote.frozen = true;
  Seconds on_server{};
  Seconds on_client{};
  while (state.KeepRunning()) {
    const net::Time next = remote.next_frame;
    const auto start = std::chrono::steady_clock::now();
    rig.run_until([&] { return remote.next_frame != next; }, 1s);
    const auto between = std::chrono::steady_clock::now();
    remote.client.update();
    on_client += std::chrono::steady_clock::now() - between;
    on_server += between - start;
    remote.play(remote.client);
  }
  state.counters["tick_us"] = {on_server.count() * 1e6, benchmark::Counter::kAvgIterations};
  state.counters["update_us"] = {on_client.count() * 1e6, benchmark::Counter::kAvgIterations};
}

/// The CPU time of this process. Unlike the time of day, it does not count what other programs do meanwhile.
Seconds cpu_time() { return Seconds(static_cast<double>(std::clock()) / CLOCKS_PER_SEC); }

/// A game whose rounds start with this many crates on a grid. With `in_zones`, each touches a zone of its
/// own.
GamePtr crates(std::int64_t count, bool in_zones) {
  content::Game game = *game_of(R"(size = [620, 620]
    round = { result = 0.05 }
    kinds.crate = { box = [1, 1], contacts = ["zone"] }
    kinds.zone = { box = [1, 1], sensor = true, body = "static" })");
  for (std::int64_t i = 0; i < count; ++i) {
    const auto [row, column] = std::div(i, std::int64_t{300});
    const sim::Motion motion{.position =
                                 Vec2{static_cast<float>(column + 1), static_cast<float>(row + 1)} * 2};
    game.placements.push_back({.kind = game.def().kind_named("crate"), .motion = motion, .tag = i});
    if (in_zones) game.placements.push_back({.kind = game.def().kind_named("zone"), .motion = motion});
  }
  const auto copy = std::make_shared<content::Game>(std::move(game));
  copy->maps = {copy.get()};
  return copy;
}

/// The tick that starts the second round, against making the match and running its first tick. That tick
/// clears the old round away, and then does all the work of the first set-up again.
void reset_round(benchmark::State& state, bool with_contacts) {
  const GamePtr game = crates(state.range(0), with_contacts);
  Seconds set_up{};
  Seconds reset{};
  Seconds clearing{};
  while (state.KeepRunning()) {
    Seconds start = cpu_time();
    Seconds cleared{};
    // The oldest body is the last to be removed.
    const auto on_removal = [&](BodyId id, Removal /*why*/) {
      if (number(id) == 1) cleared = cpu_time();
    };
    match::MatchState match({game, mode<Mode>("sandbox")}, {.on_removal = on_removal});
    match.join({});
    match.tick();
    set_up += cpu_time() - start;

    match.end_round(Team::none, PlayerId::none, "again");
    while (match.rounds().status().round == 1) {
      start = cpu_time();
      match.tick();
    }
    const Seconds spent = cpu_time() - start;
    state.SetIterationTime(spent.count());
    reset += spent;
    clearing += cleared - start;
  }
  state.counters["clearing_to_set_up"] = clearing / set_up;
  state.counters["reset_to_set_up"] = reset / set_up;
}

/// A mode does a few things to each crate, oldest first, and replaces it. The time for one crate must not
/// grow with their number.
void replace_bodies(benchmark::State& state) {
  const GamePtr game = crates(state.range(0), true);
  while (state.KeepRunning()) {
    match::MatchState running({game, mode<Mode>("sandbox")}, {});
    running.tick();
    Match& match = running.match();
    const Seconds start = cpu_time();
    std::vector<TimerId> timers;
    for (std::int64_t i = 0; i < state.range(0); ++i) timers.push_back(match.after(1s, [] {}));
    for (std::int64_t i = 0; i < state.range(0); ++i) {
      const Body crate = match.tagged(i).value();
      match.cancel(timers[static_cast<std::size_t>(i)]);
      benchmark::DoNotOptimize(match.cast_ray(crate.position(), crate.position() + Vec2{3, 0}));
      match.spawn({.kind = "crate", .at = crate.position()});
      match.remove(crate);
    }
    state.SetIterationTime((cpu_time() - start).count() / static_cast<double>(state.range(0)));
  }
}

BENCHMARK(step_arena)->Unit(benchmark::kMicrosecond)->Iterations(7200);
BENCHMARK(step_large_map)->Unit(benchmark::kMicrosecond)->Iterations(7200);
BENCHMARK(load_map)->Unit(benchmark::kMillisecond)->Arg(250)->Arg(500)->Arg(1000)->Arg(2000);
BENCHMARK(encode_snapshots)->Unit(benchmark::kMicrosecond)->Iterations(3000);
BENCHMARK(client_update)->Unit(benchmark::kMicrosecond)->Iterations(6000)->UseManualTime();
BENCHMARK_CAPTURE(among_idle_bodies, coins, "coin")->ArgsProduct({{300, 30000}, {0, 20}})->Iterations(6000);
BENCHMARK_CAPTURE(among_idle_bodies, crates, "crate")->ArgsProduct({{300, 30000}, {0, 20}})->Iterations(6000);
BENCHMARK_CAPTURE(reset_round, bodies, false)
    ->Unit(benchmark::kMillisecond)
    ->Arg(30000)
    ->Iterations(5)
    ->UseManualTime();
BENCHMARK_CAPTURE(reset_round, contacts, true)
    ->Unit(benchmark::kMillisecond)
    ->Arg(10000)
    ->Iterations(5)
    ->UseManualTime();
BENCHMARK(replace_bodies)
    ->Unit(benchmark::kMicrosecond)
    ->Arg(3000)
    ->Arg(30000)
    ->Iterations(2)
    ->UseManualTime();

}  // namespace
}  // namespace tilewire::test

BENCHMARK_MAIN();
