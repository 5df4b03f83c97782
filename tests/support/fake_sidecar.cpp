#include "support/fake_sidecar.hpp"

#include <httplib.h>

#include <nlohmann/json.hpp>

#include "support/process.hpp"
#include "support/proxy.hpp"
#include "support/swagger.hpp"

namespace tilewire::test {
namespace {

using nlohmann::json;

constexpr const char* counter_path = "/v1beta1/counters/matches";

void share_port(int socket) {
  const int on = 1;
  setsockopt(socket, SOL_SOCKET, SO_REUSEPORT, &on, sizeof on);
}

json counter_of(const FakeSidecar::Resource& resource) {
  return {{"count", std::to_string(resource.count)}, {"capacity", std::to_string(resource.capacity.value())}};
}

json game_server(const FakeSidecar::Resource& resource) {
  json server{
      {"object_meta", {{"name", "one"}, {"deletion_timestamp", "0"}, {"annotations", resource.annotations}}},
      {"status", {{"state", resource.state}, {"ports", {{{"name", "game"}, {"port", 7001}}}}}}};
  server["object_meta"]["labels"] = resource.labels;
  if (resource.capacity) server["status"]["counters"]["matches"] = counter_of(resource);
  return server;
}

}  // namespace

FakeSidecar::FakeSidecar(std::optional<std::int64_t> capacity)
    : holder_(bound_socket(SOCK_STREAM, 0)), port_(port_of(holder_)), resource_{.capacity = capacity} {
  share_port(holder_);
  std::signal(SIGPIPE, SIG_IGN);
}

FakeSidecar::~FakeSidecar() {
  stop();
  close(holder_);
}

void FakeSidecar::start() {
  stopping_ = false;
  server_ = std::make_unique<httplib::Server>();
  const auto handler = [this](const auto& request, auto& response) { answer(request, response); };
  server_->Get(".*", handler).Post(".*", handler).Put(".*", handler).Patch(".*", handler);
  server_->set_socket_options(share_port);
  ASSERT_TRUE(server_->bind_to_port("127.0.0.1", port_));
  thread_ = std::thread([this] { server_->listen_after_bind(); });
  ASSERT_TRUE(eventually([&] { return server_->is_running(); }));
}

void FakeSidecar::stop() {
  if (!thread_.joinable()) return;
  stopping_ = true;
  server_->stop();
  thread_.join();
}

void FakeSidecar::answer(const httplib::Request& request, httplib::Response& response) {
  const json body = request.method == "GET" ? json() : json::parse(request.body, nullptr, false);
  expect_agones_request(request.method, request.path, body);
  const std::scoped_lock lock(mutex_);
  calls_.push_back(request.path);
  if (request.path == "/watch/gameserver") return watch(response);
  response.status = 200;
  const json reply = apply(request, body, response.status);
  if (response.status == 200) expect_agones_answer(request.method, request.path, reply);
  EXPECT_EQ(response.status, 200) << request.method << ' ' << request.path << ' ' << request.body;
  response.set_content(reply.dump(), "application/json");
}

json FakeSidecar::apply(const httplib::Request& request, const json& body, int& status) {
  const std::string& path = request.path;
  if (path == "/health") {
    apply_queued();
  } else if (path == "/ready") {
    if (!when_ready_) when_ready_ = resource_;
    queued_state_ = "RequestReady";
  } else if (path == "/allocate") {
    queued_state_ = "Allocated";
    queued_annotations_["agones.dev/last-allocated"] = std::to_string(++allocations_);
  } else if (path == "/shutdown") {
    resource_.state = "Shutdown";
  } else if (path == "/metadata/annotation") {
    queued_annotations_["agones.dev/sdk-" + body.value("key", "")] = body.value("value", "");
  } else if (path == counter_path && resource_.capacity) {
    if (body.contains("capacity")) resource_.capacity = std::stoll(body.value("capacity", ""));
    std::int64_t count = std::min(resource_.count, *resource_.capacity);
    if (body.contains("countDiff")) count += std::stoll(body.value("countDiff", ""));
    if (count < 0 || count > *resource_.capacity) status = 400;
    if (status == 200) resource_.count = count;
    return counter_of(resource_);
  } else {
    status = 404;
  }
  return json::object();
}

// Queued changes take effect at the next health ping, so the tests do not depend on time.
void FakeSidecar::apply_queued() {
  if (resource_.state == "RequestReady") resource_.state = "Ready";
  if (!queued_state_.empty() && resource_.state != "Shutdown") resource_.state = queued_state_;
  queued_state_.clear();
  for (const auto& [key, value] : std::exchange(queued_annotations_, {})) resource_.annotations[key] = value;
}

void FakeSidecar::watch(httplib::Response& response) {
  const auto sent = std::make_shared<std::optional<Resource>>();
  response.set_chunked_content_provider(
      "application/json", [this, sent](std::size_t, httplib::DataSink& sink) {
        std::this_thread::sleep_for(2ms);
        const Resource now = resource();
        if (std::exchange(*sent, now) == now) return !stopping_;
        const json line{{"result", game_server(now)}};
        expect_agones_answer("GET", "/watch/gameserver", line);
        // The line is sent in two chunks, because the real sidecar may split it too.
        const std::string text = line.dump() + "\n";
        return sink.write(text.data(), 20) && sink.write(text.data() + 20, text.size() - 20);
      });
}

void FakeSidecar::allocate() {
  const std::scoped_lock lock(mutex_);
  resource_.state = "Allocated";
  resource_.annotations["agones.dev/last-allocated"] = std::to_string(++allocations_);
  if (resource_.capacity) ++resource_.count;
}

void FakeSidecar::set_label(const std::string& key, const std::string& value) {
  const std::scoped_lock lock(mutex_);
  resource_.labels[key] = value;
}

void FakeSidecar::set_state(const std::string& state) {
  const std::scoped_lock lock(mutex_);
  resource_.state = state;
}

FakeSidecar::Resource FakeSidecar::resource() const {
  const std::scoped_lock lock(mutex_);
  return resource_;
}

FakeSidecar::Resource FakeSidecar::when_ready() const {
  const std::scoped_lock lock(mutex_);
  return when_ready_.value();
}

bool FakeSidecar::reaches(const std::string& state, std::int64_t count) const {
  return eventually([&] {
    const Resource now = resource();
    return now.state == state && now.count == count;
  });
}

std::ptrdiff_t FakeSidecar::calls(const std::string& path) const {
  const std::scoped_lock lock(mutex_);
  return std::ranges::count(calls_, path);
}

bool FakeSidecar::pinged(int times) const {
  const std::ptrdiff_t wanted = calls("/health") + times;
  return eventually([&] { return calls("/health") >= wanted; });
}

}  // namespace tilewire::test
