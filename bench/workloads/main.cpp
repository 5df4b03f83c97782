// Runs one workload in real time, with a server and its clients in this process, and prints one line of JSON.
//
//   tilewire-workloads FOLDER PORT SECONDS coin|crate COUNT VIEW_RANGE
//   tilewire-workloads FOLDER PORT SECONDS bullets|horde COUNT
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <iostream>
#include <mutex>
#include <random>
#include <thread>

#include "accuracy.hpp"
#include "modes.hpp"
#include "tilewire/server.hpp"

namespace tilewire::workloads {
namespace {

using namespace std::chrono_literals;

constexpr int frame_rate = 60;
constexpr int warm_up_seconds = 6;

struct Options {
  std::string folder;
  std::string port;
  int seconds = 0;
  std::string workload;
  int count = 0;
  int view_range = 0;

  bool is_idle() const { return workload == "coin" || workload == "crate"; }
};

/// What the worker's thread shares with the main one.
struct Observations {
  std::mutex mutex;
  Accuracy accuracy;
  /// The worker's CPU time so far, without that of recording.
  double worker_seconds = 0;
  double recording_seconds = 0;
  std::int64_t ticks = 0;
} observations;

double thread_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

template <class Rules>
class Observed : public Rules {
 public:
  using Rules::Rules;

  void on_tick(Match& match) override {
    Rules::on_tick(match);
    const std::scoped_lock lock(observations.mutex);
    const double start = thread_seconds();
    observations.worker_seconds = start - observations.recording_seconds;
    ++observations.ticks;
    if constexpr (requires { Rules::measured_kind; }) {
      observations.accuracy.record(match, Rules::measured_kind);
      observations.recording_seconds += thread_seconds() - start;
    }
  }
};

std::unique_ptr<Mode> make_mode(const Options& options) {
  if (options.is_idle()) return std::make_unique<Observed<Idle>>(options.workload, options.count);
  if (options.workload == "horde") return std::make_unique<Observed<Horde>>(options.count);
  return std::make_unique<Observed<BulletHell>>();
}

void serve(const Options& options) {
  const std::string file = options.folder + "/workload.toml";
  std::ofstream(file) << "mode = 'workload'\n"
                      << (options.view_range > 0 ? "view_range = " + std::to_string(options.view_range) + "\n"
                                                 : "")
                      << (options.is_idle()             ? Idle::game
                          : options.workload == "horde" ? Horde::game
                                                        : BulletHell::game);
  const std::string address = "127.0.0.1:" + options.port;
  const std::vector<const char*> words{"server",        "serve",   file.c_str(), "--listen",
                                       address.c_str(), "--admin", "127.0.0.1:0"};
  std::_Exit(server_main(static_cast<int>(words.size()), words.data(),
                         {{"workload", [&](Settings&) { return make_mode(options); }}}));
}

class Players {
 public:
  explicit Players(const Options& options) : walks_a_lane_(options.is_idle()) {
    for (int i = 0; i < (options.is_idle() ? 1 : 4); ++i) {
      clients_.push_back(
          Client::connect({.address = "127.0.0.1:" + options.port, .conditions = {.round_trip = 60ms}}));
    }
  }

  /// Returns the CPU time of one `update`, in seconds.
  double play(int seconds, bool samples) {
    double spent = 0;
    auto next = std::chrono::steady_clock::now();
    for (int frame = 0; frame < seconds * frame_rate; ++frame) {
      std::this_thread::sleep_until(next += std::chrono::nanoseconds(1s) / frame_rate);
      for (Client& client : clients_) {
        const double start = thread_seconds();
        client.update();
        spent += thread_seconds() - start;
        if (!client.active()) throw Error("a client has ended: " + client.ending()->text);
        steer(client);
        if (!samples || frame % 15 != 0) continue;
        const std::scoped_lock lock(observations.mutex);
        observations.accuracy.sample(client);
      }
    }
    return spent / (seconds * frame_rate) / static_cast<double>(clients_.size());
  }

  double mean_bytes_in() const {
    double bytes = 0;
    for (const Client& client : clients_) bytes += static_cast<double>(client.stats().bytes_in);
    return bytes / static_cast<double>(clients_.size());
  }

 private:
  void steer(Client& client) {
    if (walks_a_lane_) {
      client.set_input({.move = Idle::walk(client.tick())});
    } else if (dice_() % 30 == 0) {
      client.set_input({.move = direction(static_cast<float>(dice_() % 360))});
    }
  }

  bool walks_a_lane_;
  std::vector<Client> clients_;
  std::mt19937 dice_{1};
};

std::pair<double, double> worker_seconds_and_ticks() {
  const std::scoped_lock lock(observations.mutex);
  return {observations.worker_seconds, static_cast<double>(observations.ticks)};
}

void measure(const Options& options) {
  std::this_thread::sleep_for(500ms);
  Players players(options);
  players.play(warm_up_seconds, false);
  const auto [seconds_before, ticks_before] = worker_seconds_and_ticks();
  const double bytes_before = players.mean_bytes_in();
  const double update = players.play(options.seconds, !options.is_idle());
  const auto [seconds_after, ticks_after] = worker_seconds_and_ticks();
  std::cout << R"({"tick_us": )" << (seconds_after - seconds_before) / (ticks_after - ticks_before) * 1e6
            << R"(, "update_us": )" << update * 1e6 << R"(, "down_bytes_per_second": )"
            << (players.mean_bytes_in() - bytes_before) / options.seconds;
  if (!options.is_idle()) {
    // The server must have reached the ticks that the clients have predicted.
    players.play(1, false);
    const std::scoped_lock lock(observations.mutex);
    const Accuracy::Result result = observations.accuracy.result(options.workload == "horde" ? 100 : 15);
    std::cout << R"(, "undrawn": )" << result.undrawn_share() << R"(, "error_95": )" << result.error(0.95)
              << R"(, "worst_error": )" << result.error(1);
  }
  std::cout << "}" << std::endl;
}

}  // namespace
}  // namespace tilewire::workloads

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const tilewire::workloads::Options options{words.at(0),
                                             words.at(1),
                                             std::stoi(words.at(2)),
                                             words.at(3),
                                             std::stoi(words.at(4)),
                                             words.size() > 5 ? std::stoi(words[5]) : 0};
  std::thread(tilewire::workloads::serve, options).detach();
  tilewire::workloads::measure(options);
  // The server is still running, so no destructor may.
  std::_Exit(0);
}
