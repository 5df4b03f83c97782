// The REST API of the Agones sidecar, which may start late or go away.
#pragma once

#include <atomic>
#include <mutex>

#include "host/io/http.hpp"

namespace tilewire::host {

class Sidecar {
 public:
  /// What matters of the GameServer resource.
  struct Resource {
    std::string state{};
    /// It changes with each allocation.
    std::string last_allocated{};
    std::string fingerprint{};
    bool has_counter = false;
    bool deleted = false;
  };

  /// The counter of matches.
  struct Counter {
    std::int64_t count = 0;
    std::int64_t capacity = 0;
  };

  /// Starts to watch the resource, on a thread of its own.
  explicit Sidecar(std::uint16_t port);
  ~Sidecar();

  /// Nothing while the watch is down.
  std::optional<Resource> resource() const;

  // Each of these waits for the sidecar, and says whether it has agreed.
  /// "/ready", "/health", "/allocate" or "/shutdown".
  bool post(const std::string& path);
  bool publish_fingerprint(const std::string& fingerprint);
  std::optional<Counter> counter();
  bool add_to_counter(std::int64_t difference);
  bool set_capacity(std::int64_t capacity);

 private:
  void watch();
  void set(std::optional<Resource> resource);
  std::optional<std::string> ask(const http::Request& request);

  http::Client requests_;
  http::Client stream_;
  mutable std::mutex mutex_;
  std::optional<Resource> resource_;
  std::atomic<bool> stopping_ = false;
  std::atomic<bool> stopped_ = false;
  std::thread thread_;
};

}  // namespace tilewire::host
