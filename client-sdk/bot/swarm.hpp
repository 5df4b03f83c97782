// Runs many bots in one thread, and collects their statistics.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "brain.hpp"

namespace tilewire::bot {

/// A histogram of prediction errors in steps of 1/1024 tile, so that memory use does not grow with every
/// sample.
class CorrectionHistogram {
 public:
  void add(float distance);
  double percentile(double percent) const;

 private:
  std::map<std::int64_t, std::uint64_t> counts_;
  std::uint64_t total_ = 0;
};

struct SwarmStats {
  std::size_t joined = 0;
  std::size_t dropped = 0;
  std::size_t udp = 0;
  std::size_t tcp = 0;
  std::uint64_t snapshots = 0;
  std::uint64_t contact_events = 0;
  double down_bytes_per_second = 0;
  double mispredicted_percent = 0;
  double correction_p99 = 0;
  double round_trip_ms = 0;
  double loss_percent = 0;
};

class Swarm {
 public:
  void add(Client client, std::unique_ptr<Brain> brain) {
    bots_.push_back({std::move(client), std::move(brain)});
  }
  /// Runs one frame of every bot.
  void update(Seconds now);

  std::size_t size() const { return bots_.size(); }
  std::size_t count(ClientState state) const;
  /// The client of the first bot that is still playing, or null.
  const Client* first_active_client() const;
  SwarmStats stats() const;
  /// How many bots have failed for each reason.
  std::map<std::string, int> failures() const;

 private:
  struct Bot {
    Client client;
    std::unique_ptr<Brain> brain;
    Tick last_think_tick{};
    std::optional<Seconds> joined{};
    Seconds played{};
    /// The link statistics from the bot's last active frame.
    LinkStats stats{};
  };

  std::vector<Bot> bots_;
  std::uint64_t contact_events_ = 0;
  CorrectionHistogram corrections_;
};

}  // namespace tilewire::bot
