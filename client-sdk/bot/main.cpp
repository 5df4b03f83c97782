#include <fmt/core.h>

#include <atomic>
#include <csignal>
#include <random>
#include <thread>

#include "join_flags.hpp"
#include "process_setup.hpp"
#include "secret.hpp"
#include "swarm.hpp"
#include "text.hpp"
#include "token.hpp"

#ifdef _WIN32
#include <windows.h>
// This header needs the one above.
#include <timeapi.h>
#endif

namespace tilewire::bot {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr const char* program_name = "tilewire-bot";
constexpr int usual_frame_rate = 60;
/// The link conditioner moves packets only during a frame, so it needs several frames a tick.
constexpr int conditioned_frames_per_tick = 3;
constexpr std::size_t max_joining = 64;
constexpr std::int64_t token_seconds = 3600;

std::atomic<bool> interrupted = false;

/// Windows otherwise rounds each sleep up to a multiple of 15.6 ms.
void use_precise_timers() {
#ifdef _WIN32
  timeBeginPeriod(1);
#endif
}

struct Options {
  ClientOptions join{};
  std::size_t count = 1;
  std::optional<double> seconds{};
  std::string brain = "wander";
  std::string secret_file{};
  std::string audience{};
  std::uint64_t seed = 1;
  bool json = false;
  bool light = false;
};

class Run {
 public:
  explicit Run(Options options) : options_(std::move(options)) {
    if (options_.secret_file.empty()) return;
    secret_ = token::read_secret(options_.secret_file);
    for (const std::string& warning : token::secret_warnings(secret_))
      program::print_message(program_name, fmt::format("warning: {}: {}", options_.secret_file, warning));
  }

  int play() {
    const Clock::time_point start = Clock::now();
    std::optional<Seconds> all_in;
    Seconds next_report = 1s;
    for (Clock::time_point frame = start; !interrupted;) {
      const Seconds now = Clock::now() - start;
      for (std::size_t joining = swarm_.count(ClientState::joining);
           swarm_.size() < options_.count && joining < max_joining; ++joining)
        add_bot();
      swarm_.update(now);
      const bool started = swarm_.size() == options_.count && swarm_.count(ClientState::joining) == 0;
      if (started && !all_in) all_in = now;
      if (swarm_.count(ClientState::ended) == options_.count) break;
      if (all_in && options_.seconds && now - *all_in >= Seconds(*options_.seconds)) break;
      if (!options_.json) narrate(now, next_report);
      frame = std::max(frame + frame_period(), Clock::now() - frame_period());
      std::this_thread::sleep_until(frame);
    }
    return report();
  }

 private:
  void add_bot() {
    const std::size_t serial = swarm_.size() + 1;
    const std::uint64_t seed = options_.seed * 1'000'003 + serial;
    ClientOptions join = options_.join;
    if (join.name.empty() || options_.count > 1)
      join.name = fmt::format("{}{}", join.name.empty() ? "bot" : join.name, serial);
    join.conditions.seed = seed;
    join.draws = !options_.light;
    if (!secret_.empty()) {
      const auto today = std::chrono::duration_cast<std::chrono::seconds>(
          std::chrono::system_clock::now().time_since_epoch());
      // Two runs must not share accounts, or the later run's bots would replace the earlier run's.
      const std::string account = fmt::format("{}-{:x}", join.name, run_id_);
      join.token = token::sign_token(
          {.subject = account, .audience = options_.audience, .expires = today.count() + token_seconds},
          secret_);
    }
    const auto on_cannot_play = [this](const std::string& why) {
      if (!std::exchange(warned_of_wandering_, true))
        program::print_message(program_name, "warning: --brain play only wanders in this game, since " + why);
    };
    swarm_.add(Client::connect(std::move(join)),
               options_.brain == "play" ? play_brain(seed, on_cannot_play) : wanderer(seed));
  }

  Clock::duration frame_period() const {
    const LinkConditions& link = options_.join.conditions;
    const Client* observer = swarm_.first_active_client();
    const int rate =
        observer != nullptr ? std::max(usual_frame_rate, observer->level().tick_rate()) : usual_frame_rate;
    return Clock::duration(1s) /
           (rate * (link.round_trip + link.jitter > Seconds{} ? conditioned_frames_per_tick : 1));
  }

  void narrate(Seconds now, Seconds& next_report) {
    const Client* observer = swarm_.first_active_client();
    if (observer == nullptr) return;
    for (const Event& event : observer->events()) {
      const auto* contact = event.as<Contact>();
      if (contact != nullptr && contact->phase == ContactPhase::begin)
        ++contacts_[contact->a.kind() + "-" + contact->b.kind()];
      const auto* status = event.as<Status>();
      if (status == nullptr || status->phase != Phase::result) continue;
      const std::string_view winner = observer->level().name(status->winning_team);
      fmt::print("round {} is over: {} ({})\n", status->round,
                 winner.empty() ? "no team wins" : text::printable(winner) + " wins",
                 text::printable(status->reason));
    }
    if (now < next_report) return;
    next_report = now + 1s;
    const SwarmStats stats = swarm_.stats();
    std::string seen;
    for (const auto& [pair, count] : std::exchange(contacts_, {})) seen += fmt::format(" {} {}", pair, count);
    fmt::print(
        "{:4.0f} s  {} on udp, {} on tcp  rtt {:.0f} ms  loss {:.1f}%  {:.1f} kB/s  mispredicted {:.1f}%  "
        "contacts:{}\n",
        now.count(), stats.udp, stats.tcp, stats.round_trip_ms, stats.loss_percent,
        stats.down_bytes_per_second / 1000, stats.mispredicted_percent,
        seen.empty() ? " none" : text::printable(seen));
    std::fflush(stdout);
  }

  int report() const {
    const SwarmStats f = swarm_.stats();
    if (options_.json) {
      fmt::print(R"({{"joined":{},"dropped":{},"udp":{},"tcp":{},"snapshots":{},"contact_events":{},)"
                 R"("down_bytes_per_second":{:.1f},"mispredicted_percent":{:.3f},"correction_p99":{:.4f}}})"
                 "\n",
                 f.joined, f.dropped, f.udp, f.tcp, f.snapshots, f.contact_events, f.down_bytes_per_second,
                 f.mispredicted_percent, f.correction_p99);
    } else if (f.joined > 0) {
      fmt::print(
          "{} joined, {} dropped, {} snapshots, {} contact events, 99% of corrections within {:.3f} tiles\n",
          f.joined, f.dropped, f.snapshots, f.contact_events, f.correction_p99);
    }
    const std::map<std::string, int> failures = swarm_.failures();
    for (const auto& [why, count] : failures)
      program::print_message(program_name, fmt::format("{} of {}: {}", count, options_.count, why));
    return failures.empty() && f.joined == options_.count ? 0 : program::exit_failed;
  }

  Options options_;
  std::string secret_;
  unsigned run_id_ = std::random_device()();
  bool warned_of_wandering_ = false;
  Swarm swarm_;
  std::map<std::string, int> contacts_;
};

int bot_main(int argc, const char* const* argv) {
  CLI::App app("Headless players for a Tilewire server", program_name);
  Options options;
  program::add_join_flags(app, options.join);
  app.add_option("--count", options.count, "How many bots")
      ->check(program::between(1, 10000))
      ->capture_default_str();
  app.add_option("--seconds", options.seconds,
                 "How long to play once all have joined. By default until interrupted")
      ->check(program::between(0, 1e9));
  app.add_option("--brain", options.brain, "Wander at random, or play to win")
      ->check(CLI::IsMember({"wander", "play"}))
      ->capture_default_str();
  app.add_option("--token-secret-file", options.secret_file, "Sign a token for each bot with this secret")
      ->excludes("--token");
  app.add_option("--audience", options.audience, "The `aud` of those tokens")->needs("--token-secret-file");
  app.add_option("--seed", options.seed, "For the brains and the link conditioner");
  app.add_flag("--light", options.light, "Predict and draw nothing, to load a server with many bots");
  app.add_flag("--json", options.json, "Print one JSON object at the end, and nothing else");
  return program::run(app, argc, argv, [&] {
    if (options.light && options.brain == "play")
      throw Error("--brain play needs to see the bodies, and --light hides them: leave one out");
    program::prepare_for_sockets();
    use_precise_timers();
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { interrupted = true; });
    return Run(options).play();
  });
}

}  // namespace
}  // namespace tilewire::bot

int main(int argc, char** argv) { return tilewire::bot::bot_main(argc, argv); }
