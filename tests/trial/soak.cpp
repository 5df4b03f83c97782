#include <fmt/format.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <numeric>
#include <random>
#include <thread>

#include "content/io/files.hpp"
#include "support/http.hpp"
#include "trial/trial.hpp"

namespace tilewire::test {
namespace {

constexpr int crowds = 20;
constexpr int bots_in_a_crowd = 10;
/// Of the mean of the last quarter of the run, over that of the second.
constexpr double flat = 1.05;

constexpr int seconds_between_saves_of_rules = 7;
constexpr int seconds_between_saves_of_maps = 100;

double mean_of_quarter(const std::vector<double>& samples, int quarter) {
  const std::ptrdiff_t size = std::ssize(samples) / 4;
  const auto first = samples.begin() + size * quarter;
  return std::accumulate(first, first + size, 0.0) / static_cast<double>(size);
}

/// Processes of bots, which are frozen and killed.
class Crowds {
 public:
  explicit Crowds(int port) : port_(port) {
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
    crowd.process.emplace(Words{"tilewire-trial", "crowd", std::to_string(port_),
                                std::to_string(bots_in_a_crowd), std::to_string(dice_())});
  }

  void kill(Crowd& crowd) {
    crowd.process->signal(SIGKILL);
    const Outcome outcome = crowd.process->wait();
    ++totals_[outcome.status == 128 + SIGKILL ? "kills" : "crashes"];
    if (outcome.status != 128 + SIGKILL) fmt::print("a crowd has ended with the status {}\n", outcome.status);
    fmt::print("{}", outcome.err);
    const std::vector<nlohmann::json> lines = outcome.json_lines();
    if (lines.empty()) return;
    for (const auto& [name, count] : lines.back().items()) totals_[name] += count.get<std::int64_t>();
  }

  int port_;
  std::mt19937 dice_{1};
  std::array<Crowd, crowds> crowds_;
  std::map<std::string, std::int64_t> totals_;
};

/// The game in tests/trial/soak/, in a folder where it is changed while it runs.
class ChangingGame {
 public:
  ChangingGame() {
    folder_.write("game.toml", original("game.toml"));
    folder_.write("hover.lua", original("hover.lua"));
    save_rules();
    save_maps();
  }

  std::string file() const { return folder_.path("game.toml"); }
  int version_of_rules() const { return rules_saved_; }

  void save_rules() {
    folder_.write("rules.lua", fmt::format("local version = {}\n{}", ++rules_saved_, original("rules.lua")));
  }

  /// Each time, their wall is in another place.
  void save_maps() {
    for (const char* name : {"north.tmx", "south.tmx"}) {
      Rows rows(40, std::string(40, ' '));
      rows.at(++maps_saved_ % rows.size()).replace(10, 20, 20, '#');
      folder_.write(name, tmx(rows));
    }
  }

 private:
  static std::string original(const std::string& name) {
    return content::read_file(source_file("tests/trial/soak/" + name));
  }

  Scratch folder_;
  int rules_saved_ = 0;
  std::size_t maps_saved_ = 0;
};

/// One sample a second of each.
struct Samples {
  std::vector<double> megabytes;
  std::vector<double> descriptors;
  /// The sum of the sessions on each path.
  std::map<std::string, double> sessions{{"udp", 0}, {"data_channel", 0}, {"tls", 0}, {"websocket", 0}};

  void take(const Serving& server) {
    megabytes.push_back(server.megabytes());
    descriptors.push_back(static_cast<double>(server.descriptors()));
    for (auto& [path, sum] : sessions) sum += metric(server, fmt::format(R"(sessions{{path="{}"}})", path));
  }
};

bool check_players(std::map<std::string, std::int64_t> totals) {
  const std::int64_t faults =
      totals["lost"] + totals["dropped"] + totals["forgotten"] + totals["game_errors"] + totals["crashes"];
  return verdict(
      totals["joins"] >= crowds * bots_in_a_crowd && totals["worlds"] > 0 && faults == 0,
      fmt::format("{} joins, {} changes of world followed, {} freezes and {} kills. {} events came "
                  "and {} were lost. {} bots were dropped without cause, {} had lost saved data, "
                  "{} saw a script error, and {} crowds crashed",
                  totals["joins"], totals["worlds"], totals["freezes"], totals["kills"], totals["events"],
                  totals["lost"], totals["dropped"], totals["forgotten"], totals["game_errors"],
                  totals["crashes"]));
}

bool check_samples(const Samples& samples) {
  bool good = true;
  for (const auto& [path, sum] : samples.sessions) {
    const double mean = sum / static_cast<double>(samples.megabytes.size());
    good &=
        verdict(mean >= bots_in_a_crowd / 2.0, fmt::format("{:.0f} sessions on {}, on average", mean, path));
  }
  for (const auto& [unit, all] : {std::pair{"MB", samples.megabytes}, {"descriptors", samples.descriptors}}) {
    const double early = mean_of_quarter(all, 1);
    const double late = mean_of_quarter(all, 3);
    good &=
        verdict(late <= early * flat,
                fmt::format("{:.1f} {} in the second quarter, and {:.1f} in the last", early, unit, late));
  }
  return good;
}

/// The rules submit their version as a score, so the best one shows that both reloads and the store work.
bool check_store(const Serving& server, int version_of_rules) {
  double best = 0;
  eventually([&] {
    const nlohmann::json entries = ask(server, "GET /v1/leaderboards/versions?limit=1").json().at("entries");
    best = entries.empty() ? 0 : entries[0].at("score").get<double>();
    return best == version_of_rules;
  });
  const double dropped = metric(server, R"(store_writes_total{fate="dropped"})");
  return verdict(
      best == version_of_rules && dropped == 0,
      fmt::format("the store has heard from version {} of {} of the rules. It has taken {} writes, "
                  "and dropped {}",
                  best, version_of_rules, metric(server, R"(store_writes_total{fate="written"})"), dropped));
}

}  // namespace

bool run_soak(Seconds time) {
  ChangingGame game;
  const Scratch store;
  Serving server(game.file(), {"--threads", "2", "--store", store.path("soak.db")}, {.command = "dev"});
  const std::ptrdiff_t idle_descriptors = server.descriptors();
  Crowds bots(server.port);
  Samples samples;
  for (int second = 1; second <= std::max(4.0, time.count()); ++second) {
    std::this_thread::sleep_for(1s);
    bots.disturb();
    if (second % seconds_between_saves_of_rules == 0) game.save_rules();
    if (second % seconds_between_saves_of_maps == 0) game.save_maps();
    samples.take(server);
    if (second % 60 != 0) continue;
    fmt::print("{:3} min: {} players in {} matches, {:.1f} MB, {} descriptors\n", second / 60,
               metric(server, "players"), metric(server, "matches"), samples.megabytes.back(),
               samples.descriptors.back());
    std::fflush(stdout);
  }
  bool good = check_store(server, game.version_of_rules());
  good &= check_players(bots.finish());
  good &= check_samples(samples);
  good &= verdict(eventually([&] { return metric(server, "matches") == 0; }) &&
                      eventually([&] { return server.descriptors() == idle_descriptors; }),
                  fmt::format("with the bots gone, the server has no match and its first {} descriptors",
                              idle_descriptors));
  server.signal(SIGTERM);
  const int status = server.wait().status;
  return verdict(status == 0, fmt::format("it exits with {}", status)) && good;
}

}  // namespace tilewire::test
