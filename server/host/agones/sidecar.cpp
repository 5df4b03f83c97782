#include "host/agones/sidecar.hpp"

#include <nlohmann/json.hpp>

#include "content/config/config_node.hpp"
#include "host/telemetry/json.hpp"
#include "net/protocol.hpp"

namespace tilewire::host {
namespace {

using namespace std::chrono_literals;
using content::ConfigNode;

constexpr net::Time sidecar_request_timeout = 1s;
/// It is long because the sidecar sends nothing on the watch until the resource changes.
constexpr net::Time watch_timeout = 10min;
constexpr net::Time watch_retry_delay = 100ms;
constexpr const char* counter_path = "/v1beta1/counters/matches";

/// Returns null if a key is missing. The sidecar leaves out fields that are empty.
const ConfigNode* find_nested(const ConfigNode& root, std::initializer_list<std::string_view> keys) {
  const ConfigNode* at = &root;
  for (const std::string_view key : keys) at = at != nullptr ? at->find(key) : nullptr;
  return at;
}

std::string text_at(const ConfigNode& root, std::initializer_list<std::string_view> keys) {
  const ConfigNode* found = find_nested(root, keys);
  return found != nullptr ? found->text() : "";
}

/// The sidecar sends 64-bit numbers as strings.
std::int64_t integer_at(const ConfigNode& root, std::initializer_list<std::string_view> keys) {
  const ConfigNode* found = find_nested(root, keys);
  if (found == nullptr) return 0;
  return found->is<std::string>() ? std::strtoll(found->text().c_str(), nullptr, 10) : found->integer();
}

/// Returns nothing if the text is not JSON, or if `read` refuses it.
template <class Read>
auto read_json(std::string_view text, Read read) -> std::optional<decltype(read(ConfigNode{}))> {
  try {
    return read(content::parse_json_line(text, "the sidecar"));
  } catch (const Error&) {
    return std::nullopt;
  }
}

Sidecar::Resource parse_resource(const ConfigNode& line) {
  const ConfigNode& server = line.at("result");
  return {.state = text_at(server, {"status", "state"}),
          .last_allocated = text_at(server, {"object_meta", "annotations", "agones.dev/last-allocated"}),
          .fingerprint = text_at(server, {"object_meta", "annotations", "agones.dev/sdk-fingerprint"}),
          .has_counter = find_nested(server, {"status", "counters", "matches"}) != nullptr,
          .deleted = integer_at(server, {"object_meta", "deletion_timestamp"}) > 0,
          .retiring = find_nested(server, {"object_meta", "labels", "tilewire/retiring"}) != nullptr};
}

}  // namespace

Sidecar::Sidecar(std::uint16_t port)
    : client_({"localhost", port}, sidecar_request_timeout),
      watch_client_({"localhost", port}, watch_timeout),
      thread_([this] { watch(); }) {}

Sidecar::~Sidecar() {
  stopping_ = true;
  watch_client_.cancel();
  thread_.join();
}

void Sidecar::watch() {
  while (!stopping_) {
    watch_client_.read_lines("/watch/gameserver", [this](std::string_view line) {
      if (auto resource = read_json(line, parse_resource)) set_resource(std::move(resource));
    });
    set_resource(std::nullopt);
    if (!stopping_) std::this_thread::sleep_for(watch_retry_delay);
  }
}

void Sidecar::set_resource(std::optional<Resource> resource) {
  const std::scoped_lock lock(mutex_);
  resource_ = std::move(resource);
}

std::optional<Sidecar::Resource> Sidecar::resource() const {
  const std::scoped_lock lock(mutex_);
  return resource_;
}

std::optional<std::string> Sidecar::send(const http::Request& request) {
  const std::optional<http::Response> response = client_.send(request);
  return response && response->status == http::ok ? std::optional(response->body) : std::nullopt;
}

bool Sidecar::post(const std::string& path) { return send({"POST", path, "{}"}).has_value(); }

bool Sidecar::publish_fingerprint(const std::string& fingerprint) {
  const Json body{{"key", "fingerprint"}, {"value", fingerprint}};
  return send({"PUT", "/metadata/annotation", json_text(body)}).has_value();
}

std::optional<Sidecar::Counter> Sidecar::counter() {
  return read_json(send({"GET", counter_path}).value_or(""), [](const ConfigNode& counter) {
    return Counter{integer_at(counter, {"count"}), integer_at(counter, {"capacity"})};
  });
}

bool Sidecar::add_to_counter(std::int64_t difference) {
  return send({"PATCH", counter_path, json_text({{"countDiff", std::to_string(difference)}})}).has_value();
}

bool Sidecar::set_capacity(std::int64_t capacity) {
  return send({"PATCH", counter_path, json_text({{"capacity", std::to_string(capacity)}})}).has_value();
}

}  // namespace tilewire::host
