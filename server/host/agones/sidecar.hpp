// A client for the REST API of the Agones sidecar. The sidecar may start after the server, or stop at any
// time.
#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "host/http/client.hpp"

namespace tilewire::host {

class Sidecar {
 public:
  /// The fields of the GameServer resource that the server uses.
  struct Resource {
    std::string state{};
    /// It changes with each allocation.
    std::string last_allocated{};
    std::string fingerprint{};
    bool has_counter = false;
    bool deleted = false;
    /// The Fleet wants to remove this server, and the allocator gives it no more matches.
    bool retiring = false;
  };

  /// The Agones counter named "matches".
  struct Counter {
    std::int64_t count = 0;
    std::int64_t capacity = 0;
  };

  /// Starts to watch the resource, on a thread of its own.
  explicit Sidecar(std::uint16_t port);
  ~Sidecar();

  /// Returns the latest state, or nothing while the watch is not connected.
  std::optional<Resource> resource() const;

  // Each of these blocks until the sidecar answers, and returns false or nothing if the request failed.
  /// The path is "/ready", "/health", "/allocate" or "/shutdown".
  bool post(const std::string& path);
  bool publish_fingerprint(const std::string& fingerprint);
  std::optional<Counter> counter();
  bool add_to_counter(std::int64_t difference);
  bool set_capacity(std::int64_t capacity);

 private:
  void watch();
  void set_resource(std::optional<Resource> resource);
  std::optional<std::string> send(const http::Request& request);

  http::Client client_;
  http::Client watch_client_;
  mutable std::mutex mutex_;
  std::optional<Resource> resource_;
  std::atomic<bool> stopping_ = false;
  std::thread thread_;
};

}  // namespace tilewire::host
