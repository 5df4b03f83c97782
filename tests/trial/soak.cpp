#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <nlohmann/json.hpp>
#include <numeric>
#include <random>
#include <thread>

#include "support/http.hpp"
#include "support/siege.hpp"
#include "trial/trial.hpp"

namespace tilewire::test {
namespace {

constexpr int crowds = 20;
constexpr int bots_in_a_crowd = 10;
/// Of the mean of the last quarter of the run, over that of the second.
constexpr double flat = 1.05;

bool delivery(bool good, const std::string& figures) {
  fmt::print("{}: {}\n", good ? "ok" : "FAILED", figures);
  std::fflush(stdout);
  return good;
}

Serving counting_server(const std::string& threads) {
  return Serving(source_file("tests/trial/game.toml"), {"--threads", threads},
                 {.program = {"tilewire-trial"}});
}

double megabytes_of(const Process& process) {
  double pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process.id())) >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6;
}

double mean_of_quarter(const std::vector<double>& samples, int quarter) {
  const std::ptrdiff_t size = std::ssize(samples) / 4;
  const auto first = samples.begin() + size * quarter;
  return std::accumulate(first, first + size, 0.0) / static_cast<double>(size);
}

/// Processes of bots, which are frozen and killed.
class Crowds {
 public:
  explicit Crowds(std::string address) : address_(std::move(address)) {
    for (Crowd& crowd : crowds_) start(crowd);
  }

  /// Call it once a second.
  void disturb() {
    for (Crowd& crowd : crowds_) {
      if (--crowd.frozen_for == 0) crowd.process->signal(SIGCONT);
    }
    Crowd& crowd = crowds_[dice_() % crowds_.size()];
    const auto roll = dice_() % 20;
    if (crowd.frozen_for > 0 || roll > 5) return;
    if (roll < 2) {
      kill(crowd);
      start(crowd);
      return;
    }
    // One freeze in four outlasts the grace period.
    crowd.frozen_for = roll == 2 ? 20 : static_cast<int>(1 + dice_() % 8);
    crowd.process->signal(SIGSTOP);
    ++totals_["freezes"];
  }

  std::map<std::string, std::int64_t> finish() {
    for (Crowd& crowd : crowds_) kill(crowd);
    return totals_;
  }

 private:
  struct Crowd {
    std::optional<Process> process{};
    int frozen_for = 0;
  };

  void start(Crowd& crowd) {
    crowd.process.emplace(
        Words{"tilewire-trial", "crowd", address_, std::to_string(bots_in_a_crowd), std::to_string(dice_())});
  }

  void kill(Crowd& crowd) {
    crowd.process->signal(SIGKILL);
    const Outcome outcome = crowd.process->wait();
    ++totals_[outcome.status == 128 + SIGKILL ? "kills" : "crashes"];
    fmt::print("{}", outcome.err);
    const std::vector<nlohmann::json> lines = outcome.json_lines();
    if (lines.empty()) return;
    for (const auto& [name, count] : lines.back().items()) totals_[name] += count.get<std::int64_t>();
  }

  std::string address_;
  std::mt19937 dice_{1};
  std::array<Crowd, crowds> crowds_;
  std::map<std::string, std::int64_t> totals_;
};

}  // namespace

bool run_siege(Seconds time) {
  // One worker, so that all the junk comes to the one with the match.
  const Serving server = counting_server("1");
  Process bots({"tilewire-bot", "--connect", server.address(), "--count", "16", "--json"});
  if (!server.prints("player joined", 16)) return delivery(false, "the bots did not join");
  const SiegeReport siege = besiege(server, time);
  const double skipped = metric(server, "skipped_ticks_total");
  bots.signal(SIGTERM);
  const Outcome outcome = bots.wait();
  return delivery(
      outcome.status == 0 && skipped == 0 && siege.answers == 0 && siege.victim_played_on,
      fmt::format("{:.0f} s of siege, with {} datagrams ({} answered) and {} idle connections: {} ticks "
                  "skipped, {} of 16 bots dropped",
                  time.count(), siege.datagrams, siege.answers, siege.connections, skipped,
                  outcome.json().value("dropped", -1)));
}

bool run_soak(Seconds time) {
  Serving server = counting_server("2");
  const std::ptrdiff_t idle_descriptors = server.descriptors();
  Crowds bots(server.address());
  std::vector<double> memory;
  std::vector<double> descriptors;
  for (int second = 1; second <= std::max(4.0, time.count()); ++second) {
    std::this_thread::sleep_for(1s);
    bots.disturb();
    memory.push_back(megabytes_of(server));
    descriptors.push_back(static_cast<double>(server.descriptors()));
    if (second % 60 != 0) continue;
    fmt::print("{:3} min: {} players in {} matches, {:.1f} MB, {} descriptors\n", second / 60,
               metric(server, "players"), metric(server, "matches"), memory.back(), descriptors.back());
    std::fflush(stdout);
  }
  std::map<std::string, std::int64_t> totals = bots.finish();
  bool good = delivery(
      totals["joins"] >= crowds * bots_in_a_crowd &&
          totals["lost"] + totals["dropped"] + totals["crashes"] == 0,
      fmt::format("{} joins, {} freezes and {} kills. {} events came and {} were lost. {} bots were dropped "
                  "without cause, and {} crowds crashed",
                  totals["joins"], totals["freezes"], totals["kills"], totals["events"], totals["lost"],
                  totals["dropped"], totals["crashes"]));
  for (const auto& [unit, samples] : {std::pair{"MB", memory}, {"descriptors", descriptors}}) {
    const double early = mean_of_quarter(samples, 1);
    const double late = mean_of_quarter(samples, 3);
    good &=
        delivery(late <= early * flat,
                 fmt::format("{:.1f} {} in the second quarter, and {:.1f} in the last", early, unit, late));
  }
  good &= delivery(eventually([&] { return metric(server, "matches") == 0; }) &&
                       eventually([&] { return server.descriptors() == idle_descriptors; }),
                   fmt::format("with the bots gone, the server has no match and its first {} descriptors",
                               idle_descriptors));
  server.signal(SIGTERM);
  const int status = server.wait().status;
  return delivery(status == 0, fmt::format("it exits with {}", status)) && good;
}

}  // namespace tilewire::test
