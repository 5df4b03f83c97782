#include <fmt/core.h>

#include <random>
#include <thread>

#include "brain.hpp"
#include "support/data_channel_client.hpp"
#include "support/page_transport.hpp"
#include "trial/trial.hpp"

namespace tilewire::test {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// A bot that is frozen for longer may rightly be dropped: the server allows 5 s for a hello, and 15 s of
/// silence.
constexpr auto freeze_while_joining = 4s;
constexpr auto freeze_while_playing = 12s;

struct Totals {
  std::int64_t joins = 0;
  std::int64_t events = 0;
  std::int64_t worlds = 0;
  std::int64_t lost = 0;
  std::int64_t dropped = 0;
  /// Visits whose saved data lacked an earlier one.
  std::int64_t forgotten = 0;
  /// Visits that were shown a mistake in the rules.
  std::int64_t game_errors = 0;
};

/// What lasts from one visit of a player to the next.
struct Regular {
  std::string key;
  bool draws = false;
  std::int64_t visits = 0;
};

/// Of ten visitors, three use a data channel, one a WebSocket, one TLS and the others UDP.
Client connect_somehow(int port, const Regular& regular, std::uint64_t seed, DataChannelLink& link) {
  ClientOptions options{.address = fmt::format("127.0.0.1:{}", port),
                        .conditions = {.round_trip = 60ms, .jitter = 10ms, .loss = 0.1, .seed = seed},
                        .draws = regular.draws,
                        .follows_world_changes = true,
                        .player_key = regular.key};
  const std::uint64_t way = seed % 10;
  if (way < 3) return connect_with_data_channel(options, link, page_transport(port));
  if (way == 3) return connect_by_websocket(options, port);
  if (way == 4) options.transport = Transport::tcp;
  return Client::connect(options);
}

class Visitor {
 public:
  Visitor(int port, Regular& regular, std::uint64_t seed)
      : regular_(&regular),
        link_(port),
        client_(connect_somehow(port, regular, seed, link_)),
        brain_(bot::wanderer(seed)),
        leaves_(Clock::now() + std::chrono::seconds(5 + seed / 10 % 90)) {}

  /// Returns false once its visit is over.
  bool play(Totals& totals) {
    const Clock::duration frozen = Clock::now() - std::exchange(updated_, Clock::now());
    excused_ = excused_ || frozen > (client_.ready() ? freeze_while_playing : freeze_while_joining);
    client_.update();
    for (const Event& event : client_.events()) count(event, totals);
    if (client_.ready() && client_.active()) client_.set_input(brain_->think(client_));
    if (!client_.game_error().empty()) {
      ++totals.game_errors;
      fmt::print(stderr, "game error: {}\n", client_.game_error());
      return false;
    }
    if (!client_.active() && !excused_) {
      ++totals.dropped;
      fmt::print(stderr, "dropped: {}\n", client_.ending()->text);
    }
    return client_.active() && Clock::now() < leaves_;
  }

 private:
  void count(const Event& event, Totals& totals) {
    ++totals.events;
    if (event.as<EventsMissed>() != nullptr) ++totals.lost;
    if (event.as<WorldChanged>() != nullptr) ++totals.worlds;
    const auto* message = event.as<Message>();
    if (message == nullptr) return;
    if (message->name == "visits") count_visit(std::stoll(message->data), totals);
    if (message->name == "serial") count_serial(std::stoll(message->data), totals);
  }

  void count_visit(std::int64_t visits, Totals& totals) {
    ++totals.joins;
    if (visits <= regular_->visits) ++totals.forgotten;
    regular_->visits = visits;
    client_.chat("Hello");
  }

  void count_serial(std::int64_t serial, Totals& totals) {
    if (last_ != 0 && serial != last_ + 1) {
      ++totals.lost;
      fmt::print(stderr, "lost: the message {} came after {}\n", serial, last_);
    }
    last_ = serial;
  }

  Regular* regular_;
  DataChannelLink link_;
  Client client_;
  std::unique_ptr<bot::Brain> brain_;
  Clock::time_point leaves_;
  Clock::time_point updated_ = Clock::now();
  std::int64_t last_ = 0;
  bool excused_ = false;
};

}  // namespace

void run_crowd(int port, int count, std::uint64_t seed) {
  std::mt19937_64 dice(seed);
  std::vector<Regular> regulars;
  for (int i = 0; i < count; ++i) regulars.push_back({fmt::format("player {} of crowd {}", i, seed), i == 0});
  std::vector<std::optional<Visitor>> visitors(regulars.size());
  Totals totals;
  Clock::time_point reported{};
  for (;; std::this_thread::sleep_for(16ms)) {
    for (std::size_t i = 0; i < visitors.size(); ++i) {
      if (!visitors[i] || !visitors[i]->play(totals)) visitors[i].emplace(port, regulars[i], dice());
    }
    if (Clock::now() - reported < 1s) continue;
    reported = Clock::now();
    fmt::print(
        R"({{"joins":{},"events":{},"worlds":{},"lost":{},"dropped":{},"forgotten":{},"game_errors":{}}})"
        "\n",
        totals.joins, totals.events, totals.worlds, totals.lost, totals.dropped, totals.forgotten,
        totals.game_errors);
    std::fflush(stdout);
  }
}

}  // namespace tilewire::test
