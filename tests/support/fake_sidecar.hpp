// A fake Agones sidecar for one GameServer, on loopback. Like the real one, it queues changes. If Agones'
// Swagger files are available, it fails the test for any request or response that they do not allow.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace httplib {
class Server;
struct Request;
struct Response;
}  // namespace httplib

namespace tilewire::test {

class FakeSidecar {
 public:
  struct Resource {
    std::string state = "Scheduled";
    std::map<std::string, std::string> annotations{};
    std::int64_t count = 0;
    /// Nothing if the Fleet has no counter.
    std::optional<std::int64_t> capacity = 4;
    std::map<std::string, std::string> labels{};

    bool operator==(const Resource&) const = default;
  };

  /// Reserves a port, but does not listen until `start`.
  explicit FakeSidecar(std::optional<std::int64_t> capacity = 4);
  ~FakeSidecar();

  void start();
  void stop();
  /// The environment variable that points the server at this sidecar, as NAME=VALUE.
  std::string variable() const { return "AGONES_SDK_HTTP_PORT=" + std::to_string(port_); }

  /// Allocates the server, as a GameServerAllocation does.
  void allocate();
  void set_state(const std::string& state);
  void set_label(const std::string& key, const std::string& value);
  Resource resource() const;
  /// Waits for this state and count.
  bool reaches(const std::string& state, std::int64_t count) const;
  /// How many requests have come for this path.
  std::ptrdiff_t calls(const std::string& path) const;
  /// Waits for this many more health pings.
  bool pinged(int times) const;
  /// The resource as it was when /ready first came.
  Resource when_ready() const;

 private:
  void answer(const httplib::Request& request, httplib::Response& response);
  nlohmann::json apply(const httplib::Request& request, const nlohmann::json& body, int& status);
  void watch(httplib::Response& response);
  void apply_queued();

  /// A socket that keeps the port reserved while nothing listens on it.
  int holder_;
  int port_;
  std::unique_ptr<httplib::Server> server_;
  std::thread thread_;
  std::atomic<bool> stopping_ = false;
  mutable std::mutex mutex_;
  Resource resource_;
  std::optional<Resource> when_ready_;
  std::vector<std::string> calls_;
  std::string queued_state_;
  std::map<std::string, std::string> queued_annotations_;
  int allocations_ = 0;
};

}  // namespace tilewire::test
