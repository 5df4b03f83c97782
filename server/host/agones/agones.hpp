// Keeps Agones informed about the server. A thread regularly compares the state in Agones with the server's
// real state, and corrects any difference. So a lost request or a restart of the sidecar does no lasting
// harm.
#pragma once

#include <condition_variable>
#include <deque>

#include "host/agones/sidecar.hpp"
#include "host/telemetry/log.hpp"
#include "net/protocol.hpp"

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
    /// Called once, on another thread, if Agones shuts the server down, or a retiring server becomes empty.
    std::function<void()> on_shutdown{};
  };

  struct Load {
    std::int64_t running = 0;  ///< The matches that are running now.
    std::int64_t started = 0;  ///< All the matches since the server started.
    bool draining = false;
  };

  explicit Agones(Setup setup);
  /// Tells Agones that the server has shut down.
  ~Agones();

  /// Call it often, and only while the server is healthy. When these calls stop, the health pings stop too.
  void report(Load load);

 private:
  void run();
  void reconcile(const Load& load, net::Time now);
  void shut_down();
  void track_allocation(const Sidecar::Resource& resource, net::Time now);
  void track_match_starts(const Load& load, net::Time now);
  void sync_counter(const Load& load, net::Time now);
  void sync_state(const std::optional<Sidecar::Resource>& resource, bool busy, net::Time now);
  /// Requests a change of state, unless the same request was sent a moment ago.
  void request_state(const std::string& path, bool may_repeat, net::Time now);

  Setup setup_;
  Sidecar sidecar_;

  std::mutex mutex_;
  std::condition_variable stop_;
  bool stopping_ = false;
  Load load_;
  std::optional<net::Time> reported_at_;

  std::optional<bool> reachable_;
  std::optional<net::Time> published_at_;
  Sidecar::Resource last_resource_;
  std::string requested_path_;
  net::Time requested_at_{};
  bool shut_down_ = false;
  std::int64_t started_ = 0;
  /// The last known value of the counter in Agones. If the counter is higher, there are new allocations.
  std::int64_t agones_count_ = 0;
  /// The time at which each allocation expires, for those that are in the counter and have no match yet.
  std::deque<net::Time> claim_deadlines_;
  /// The time at which the latest allocation expires. This one does not have to be in the counter.
  net::Time last_allocation_deadline_{};
  std::thread thread_;
};

}  // namespace tilewire::host
