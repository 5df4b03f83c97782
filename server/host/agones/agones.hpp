// The server's life in an Agones fleet. A thread compares what Agones believes with what is so, and puts it
// right, so a request that is lost or a sidecar that restarts does no lasting harm.
#pragma once

#include <condition_variable>
#include <deque>

#include "host/agones/sidecar.hpp"
#include "host/telemetry/log.hpp"

namespace tilewire::host {

inline constexpr std::uint16_t default_sidecar_port = 9358;

class Agones {
 public:
  struct Setup {
    std::uint16_t port = default_sidecar_port;
    std::string fingerprint{};
    std::int64_t max_matches = 0;
    /// How long an allocation waits for its match.
    net::Time claim{};
    const Log* log = nullptr;
    /// Called once, on another thread, if Agones shuts the server down.
    std::function<void()> on_shutdown{};
  };

  struct Load {
    std::int64_t running = 0;
    std::int64_t started = 0;  ///< Ever.
    bool draining = false;
  };

  explicit Agones(Setup setup);
  /// Tells Agones that the server has shut down.
  ~Agones();

  /// Call it often, and only while the server is healthy: health pings stop when these calls do.
  void report(Load load);

 private:
  void run();
  void step(const Load& load, net::Time now);
  void note_allocation(const Sidecar::Resource& resource, net::Time now);
  void note_starts(const Load& load, net::Time now);
  void mind_counter(const Load& load, net::Time now);
  void mind_state(const std::optional<Sidecar::Resource>& resource, bool busy, net::Time now);
  /// Asks for a change of state, unless it has just been asked for.
  void ask(const std::string& path, bool may_repeat, net::Time now);

  Setup setup_;
  Sidecar sidecar_;

  std::mutex mutex_;
  std::condition_variable stop_;
  bool stopping_ = false;
  Load load_;
  std::optional<net::Time> reported_;

  std::optional<bool> reachable_;
  std::optional<net::Time> published_;
  Sidecar::Resource seen_;
  std::string asked_;
  net::Time asked_at_{};
  bool shut_down_ = false;
  std::int64_t started_ = 0;
  /// The count that Agones has, as far as this server knows. Any more comes from allocations.
  std::int64_t counted_ = 0;
  /// When each allocation that has been counted, and has no match yet, runs out.
  std::deque<net::Time> claims_;
  /// The same for the last allocation, which need not have been counted.
  net::Time awaited_until_{};
  std::thread thread_;
};

}  // namespace tilewire::host
