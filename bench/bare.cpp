// The minimum that a server could do for the arena: a Box2D step, one delta encode and one encryption for
// each client, and one batch of reads and writes a tick. It has no acks, no events, and does not even parse
// its inputs.
//
//   tilewire-bare serve GAME PORT     tilewire-bare load PORT SECONDS     tilewire-bare world GAME
#include <box2d/box2d.h>
#include <fmt/format.h>
#include <netinet/in.h>
#include <unistd.h>

#include <deque>
#include <thread>
#include <tuple>

#include "host/io/clock.hpp"
#include "host/io/udp_socket.hpp"
#include "match/shard/ticker.hpp"
#include "net/channel/seal.hpp"
#include "sim/math/units.hpp"
#include "sim/tiles/outline.hpp"
#include "support/proxy.hpp"
#include "tilewire/v1/packet.pb.h"

namespace tilewire {
namespace {

constexpr std::size_t players = 64;
constexpr int tick_rate = 60;
constexpr std::size_t baseline_snapshots = 3;

struct Arena {
  explicit Arena(const std::string& file) {
    const auto game = content::load_game(file);
    const Rect map = game->def().map.bounds();
    edges = sim::trace_outline(sim::TileMap(game->compiled), map, sim::all_bits);
    const std::array<Vec2, 4> corners{{{0, 0}, {0, map.height}, {map.width, map.height}, {map.width, 0}}};
    for (std::size_t i = 0; i < 4; ++i)
      edges.push_back({corners[i], corners[(i + 1) % 4], corners[(i + 2) % 4], corners[(i + 3) % 4]});
    match::MatchState state({game, mode<Mode>("sandbox")}, {});
    for (std::size_t i = 0; i < players; ++i) state.join({});
    for (const Body& body : state.match().bodies()) spawns.push_back(body.position());
  }

  std::vector<sim::OutlineEdge> edges;
  std::vector<Vec2> spawns;
};

b2Vec2 b2(Vec2 v) { return {v.x, v.y}; }

std::vector<b2Body*> build(b2World& world, const Arena& arena) {
  b2BodyDef def;
  b2Body* ground = world.CreateBody(&def);
  for (const sim::OutlineEdge& edge : arena.edges) {
    b2EdgeShape shape;
    shape.SetOneSided(b2(edge.before), b2(edge.from), b2(edge.to), b2(edge.after));
    ground->CreateFixture(&shape, 0);
  }
  def.type = b2_dynamicBody;
  def.fixedRotation = true;
  b2PolygonShape box;
  box.SetAsBox(0.43F, 0.43F);
  std::vector<b2Body*> bodies;
  for (const Vec2 spawn : arena.spawns) {
    def.position = b2(spawn);
    bodies.emplace_back(world.CreateBody(&def))->CreateFixture(&box, 1)->SetFriction(0);
  }
  return bodies;
}

/// Each body's position and velocity, at 1/256 tile.
using State = std::array<std::array<std::int32_t, 4>, players>;

/// Delta-encodes against a baseline that is 100 ms old and is extrapolated by its velocity. Unchanged values
/// are left out.
void encode(const State& now, const State& baseline, v1::Snapshot& out) {
  for (std::size_t i = 0; i < players; ++i) {
    const auto& [x, y, speed_x, speed_y] = baseline[i];
    const std::array change{now[i][0] - x - speed_x / 10, now[i][1] - y - speed_y / 10, now[i][2] - speed_x,
                            now[i][3] - speed_y};
    if (std::ranges::all_of(change, [](std::int32_t value) { return std::abs(value) <= 1; })) continue;
    out.add_keyframes(static_cast<std::int32_t>(i));
    out.mutable_keyframes()->Add(change.begin(), change.end());
  }
}

void wait_for(match::Ticker& ticker) {
  std::this_thread::sleep_for(ticker.deadline() - host::now());
  ticker.take(host::now());
}

[[noreturn]] void serve(const Arena& arena, std::uint16_t port) {
  b2World world({0, 0});
  const std::vector<b2Body*> bodies = build(world, arena);
  host::UdpSocket socket({"127.0.0.1", port}, false);
  std::array<std::optional<match::Endpoint>, players> clients;
  std::array<Vec2, players> headings{};
  std::deque<net::Cipher> ciphers;
  for (std::size_t i = 0; i < players; ++i)
    ciphers.emplace_back(std::string(net::secret_bytes, static_cast<char>(i)));
  std::array<State, baseline_snapshots + 1> states{};
  sim::Random random(1);
  v1::Snapshot snapshot;
  std::string payload;
  std::string packet;
  fmt::print("{{\"event\":\"listening\"}}\n");
  std::fflush(stdout);

  match::Ticker ticker(tick_rate, host::now());
  for (std::size_t tick = 0;; ++tick) {
    wait_for(ticker);
    socket.receive([&](std::span<const match::Datagram> batch) {
      for (const auto& [bytes, from] : batch) clients[static_cast<std::size_t>(bytes.at(0)) % players] = from;
    });
    for (std::size_t i = 0; i < players; ++i) {
      if (random.chance(1.0 / 30)) headings[i] = direction(static_cast<float>(random.between(0, 360))) * 6;
      bodies[i]->SetLinearVelocity(b2(headings[i]));
    }
    world.Step(1.0F / tick_rate, 8, 3);
    if (tick % 2 != 0) continue;

    State& state = states[tick / 2 % states.size()];
    for (std::size_t i = 0; i < players; ++i) {
      const b2Vec2 at = 256 * bodies[i]->GetPosition();
      const b2Vec2 speed = 256 * bodies[i]->GetLinearVelocity();
      state[i] = {sim::nearest(at.x), sim::nearest(at.y), sim::nearest(speed.x), sim::nearest(speed.y)};
    }
    for (std::size_t i = 0; i < players; ++i) {
      if (!clients[i]) continue;
      snapshot.Clear();
      encode(state, states[(tick / 2 + 1) % states.size()], snapshot);
      std::ignore = snapshot.SerializeToString(&payload);
      ciphers[i].seal(net::ConnectionId{1}, tick, payload, packet);
      socket.queue(*clients[i], packet);
    }
    socket.flush();
  }
}

void load(int port, int seconds) {
  std::array<int, players> sockets{};
  for (int& socket : sockets) socket = test::connected_socket(SOCK_DGRAM, port);
  std::array<char, net::max_packet_bytes> datagram{};
  ssize_t bytes = 0;
  match::Ticker ticker(tick_rate, host::now());
  for (int tick = 0; tick < seconds * tick_rate; ++tick) {
    wait_for(ticker);
    for (std::size_t i = 0; i < players; ++i) {
      bytes += std::max<ssize_t>(0, recv(sockets[i], datagram.data(), datagram.size(), MSG_DONTWAIT));
      datagram[0] = static_cast<char>(i);
      send(sockets[i], datagram.data(), 48, 0);
    }
  }
  fmt::print("{{\"down_bytes_per_second\":{}}}\n", static_cast<double>(bytes) / players / seconds);
}

/// Prints the arena's geometry for the Colyseus room.
void print_world(const Arena& arena) {
  const auto point = [](Vec2 v) { return fmt::format("[{},{}]", v.x, v.y); };
  std::vector<std::string> edges;
  std::vector<std::string> spawns;
  for (const sim::OutlineEdge& e : arena.edges)
    edges.push_back(
        fmt::format("[{},{},{},{}]", point(e.before), point(e.from), point(e.to), point(e.after)));
  for (const Vec2 spawn : arena.spawns) spawns.push_back(point(spawn));
  fmt::print("{{\"edges\":[{}],\"spawns\":[{}]}}\n", fmt::join(edges, ","), fmt::join(spawns, ","));
}

}  // namespace
}  // namespace tilewire

int main(int argc, char** argv) {
  using namespace tilewire;
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() == 3 && words[0] == "serve")
    serve(Arena(words[1]), static_cast<std::uint16_t>(std::stoi(words[2])));
  if (words.size() == 3 && words[0] == "load") {
    load(std::stoi(words[1]), std::stoi(words[2]));
  } else if (words.size() == 2 && words[0] == "world") {
    print_world(Arena(words[1]));
  } else {
    return 2;
  }
}
