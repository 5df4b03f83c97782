// Many bots in one thread, and the figures that they gather.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "brain.hpp"

namespace tilewire::bot {

/// Distances in steps of 1/1024 tile, so that a long run takes no more memory than a short one.
class Corrections {
 public:
  void add(float distance);
  double percentile(double percent) const;

 private:
  std::map<std::int64_t, std::uint64_t> counts_;
  std::uint64_t total_ = 0;
};

struct Figures {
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
  /// One frame of every bot.
  void update(Seconds now);

  std::size_t size() const { return bots_.size(); }
  std::size_t count(ClientState state) const;
  /// The first that is still playing, or null.
  const Client* witness() const;
  Figures figures() const;
  /// How many bots have failed for each reason.
  std::map<std::string, int> failures() const;

 private:
  struct Bot {
    Client client;
    std::unique_ptr<Brain> brain;
    Tick thought{};
    std::optional<Seconds> joined{};
    Seconds played{};
    /// As they were when it last played.
    LinkStats stats{};
  };

  std::vector<Bot> bots_;
  std::uint64_t contact_events_ = 0;
  Corrections corrections_;
};

}  // namespace tilewire::bot
