#include <fmt/core.h>

#include <random>
#include <thread>

#include "brain.hpp"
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
  std::int64_t lost = 0;
  std::int64_t dropped = 0;
};

class Visitor {
 public:
  Visitor(const std::string& address, std::uint64_t seed, bool draws)
      : client_(
            Client::connect({.address = address,
                             .transport = seed % 10 == 0 ? Transport::tcp : Transport::automatic,
                             .conditions = {.round_trip = 60ms, .jitter = 10ms, .loss = 0.1, .seed = seed},
                             .draws = draws})),
        brain_(bot::wanderer(seed)),
        leaves_(Clock::now() + std::chrono::seconds(5 + seed / 10 % 90)) {}

  /// Returns false once its visit is over.
  bool play(Totals& totals) {
    const Clock::duration frozen = Clock::now() - std::exchange(updated_, Clock::now());
    excused_ = excused_ || frozen > (client_.ready() ? freeze_while_playing : freeze_while_joining);
    client_.update();
    for (const Event& event : client_.events()) count(event, totals);
    if (client_.ready() && client_.active()) client_.set_input(brain_->think(client_));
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
    const auto* message = event.as<Message>();
    if (message == nullptr) return;
    const std::int64_t serial = std::stoll(message->name);
    if (last_ == 0) ++totals.joins;
    if (last_ != 0 && serial != last_ + 1) ++totals.lost;
    last_ = serial;
  }

  Client client_;
  std::unique_ptr<bot::Brain> brain_;
  Clock::time_point leaves_;
  Clock::time_point updated_ = Clock::now();
  std::int64_t last_ = 0;
  bool excused_ = false;
};

}  // namespace

void run_crowd(const std::string& address, int count, std::uint64_t seed) {
  std::mt19937_64 dice(seed);
  std::vector<std::optional<Visitor>> visitors(static_cast<std::size_t>(count));
  Totals totals;
  Clock::time_point reported{};
  for (;; std::this_thread::sleep_for(16ms)) {
    for (std::optional<Visitor>& visitor : visitors) {
      if (!visitor || !visitor->play(totals)) visitor.emplace(address, dice(), &visitor == visitors.data());
    }
    if (Clock::now() - reported < 1s) continue;
    reported = Clock::now();
    fmt::print(R"({{"joins":{},"events":{},"lost":{},"dropped":{}}})"
               "\n",
               totals.joins, totals.events, totals.lost, totals.dropped);
    std::fflush(stdout);
  }
}

}  // namespace tilewire::test
