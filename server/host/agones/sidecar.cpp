#include "host/agones/sidecar.hpp"

#include "content/config/config_node.hpp"
#include "host/telemetry/json_text.hpp"

namespace tilewire::host {
namespace {

using namespace std::chrono_literals;
using content::ConfigNode;

constexpr net::Time request_patience = 1s;
/// The watch is silent until something changes.
constexpr net::Time watch_patience = 10min;
constexpr net::Time retry_pause = 100ms;
constexpr const char* counter_path = "/v1beta1/counters/matches";

/// The sidecar leaves out what is empty.
const ConfigNode* dig(const ConfigNode& root, std::initializer_list<std::string_view> keys) {
  const ConfigNode* at = &root;
  for (const std::string_view key : keys) at = at != nullptr ? at->find(key) : nullptr;
  return at;
}

std::string text_at(const ConfigNode& root, std::initializer_list<std::string_view> keys) {
  const ConfigNode* found = dig(root, keys);
  return found != nullptr ? found->text() : "";
}

/// Numbers of 64 bits come as text.
std::int64_t integer_at(const ConfigNode& root, std::initializer_list<std::string_view> keys) {
  const ConfigNode* found = dig(root, keys);
  if (found == nullptr) return 0;
  return found->is<std::string>() ? std::strtoll(found->text().c_str(), nullptr, 10) : found->integer();
}

/// Nothing if the text is not what `read` expects.
template <class Read>
auto read_json(std::string_view text, Read read) -> std::optional<decltype(read(ConfigNode{}))> {
  try {
    return read(content::parse_json_line(text, "the sidecar"));
  } catch (const Error&) {
    return std::nullopt;
  }
}

Sidecar::Resource resource_in(const ConfigNode& line) {
  const ConfigNode& server = line.at("result");
  return {.state = text_at(server, {"status", "state"}),
          .last_allocated = text_at(server, {"object_meta", "annotations", "agones.dev/last-allocated"}),
          .fingerprint = text_at(server, {"object_meta", "annotations", "agones.dev/sdk-fingerprint"}),
          .has_counter = dig(server, {"status", "counters", "matches"}) != nullptr,
          .deleted = integer_at(server, {"object_meta", "deletion_timestamp"}) > 0};
}

}  // namespace

Sidecar::Sidecar(std::uint16_t port)
    : requests_({"localhost", port}, request_patience),
      stream_({"localhost", port}, watch_patience),
      thread_([this] { watch(); }) {}

Sidecar::~Sidecar() {
  stopping_ = true;
  // A request that is only about to start cannot be cancelled yet.
  for (; !stopped_; std::this_thread::sleep_for(1ms)) stream_.cancel();
  thread_.join();
}

void Sidecar::watch() {
  while (!stopping_) {
    stream_.read_lines("/watch/gameserver", [this](std::string_view line) {
      if (auto resource = read_json(line, resource_in)) set(std::move(resource));
    });
    set(std::nullopt);
    if (!stopping_) std::this_thread::sleep_for(retry_pause);
  }
  stopped_ = true;
}

void Sidecar::set(std::optional<Resource> resource) {
  const std::scoped_lock lock(mutex_);
  resource_ = std::move(resource);
}

std::optional<Sidecar::Resource> Sidecar::resource() const {
  const std::scoped_lock lock(mutex_);
  return resource_;
}

std::optional<std::string> Sidecar::ask(const http::Request& request) {
  const std::optional<http::Response> response = requests_.send(request);
  return response && response->status == http::ok ? std::optional(response->body) : std::nullopt;
}

bool Sidecar::post(const std::string& path) { return ask({"POST", path, "{}"}).has_value(); }

bool Sidecar::publish_fingerprint(const std::string& fingerprint) {
  const Json body = Json::object({{"key", "fingerprint"}, {"value", fingerprint}});
  return ask({"PUT", "/metadata/annotation", body.text()}).has_value();
}

std::optional<Sidecar::Counter> Sidecar::counter() {
  return read_json(ask({"GET", counter_path}).value_or(""), [](const ConfigNode& counter) {
    return Counter{integer_at(counter, {"count"}), integer_at(counter, {"capacity"})};
  });
}

bool Sidecar::add_to_counter(std::int64_t difference) {
  return ask({"PATCH", counter_path, Json::object({{"countDiff", std::to_string(difference)}}).text()})
      .has_value();
}

bool Sidecar::set_capacity(std::int64_t capacity) {
  return ask({"PATCH", counter_path, Json::object({{"capacity", std::to_string(capacity)}}).text()})
      .has_value();
}

}  // namespace tilewire::host
