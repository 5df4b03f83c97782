// Connects the browser transport to link.ts, which owns the WebSocket and the data channel. Neither side
// calls back into the other: JavaScript delivers what has arrived, and fetches what there is to do.
#include <chrono>
#include <deque>
#include <map>

#include "tilewire/tilewire.h"
#include "transport/browser_transport.hpp"

namespace tilewire::sdk {
namespace {

/// A command as JavaScript reads it.
struct RawCommand {
  std::uint32_t link;
  std::uint32_t type;
  tw_string content;
};

struct Bridge {
  std::uint32_t last_link = 0;
  std::map<std::uint32_t, BrowserTransport*> transports;
  std::deque<std::pair<std::uint32_t, BrowserCommand>> commands;
  /// The command that JavaScript is reading.
  std::string content;
  RawCommand raw{};
};

Bridge& bridge() {
  static Bridge shared;
  return shared;
}

class BridgedTransport : public BrowserTransport {
 public:
  BridgedTransport(const ClientOptions& options, std::uint32_t link)
      : BrowserTransport(
            options.address,
            [link](BrowserCommand command) { bridge().commands.emplace_back(link, std::move(command)); }),
        link_(link) {
    bridge().transports[link_] = this;
  }
  ~BridgedTransport() override { bridge().transports.erase(link_); }

  net::Time now() const override { return std::chrono::steady_clock::now().time_since_epoch(); }

 private:
  std::uint32_t link_;
};

}  // namespace

std::unique_ptr<PacketTransport> make_transport(const ClientOptions& options) {
  return std::make_unique<BridgedTransport>(options, ++bridge().last_link);
}

extern "C" {

/// The link of the client that connected last.
TW_API std::uint32_t bridge_last_link() { return bridge().last_link; }

/// Returns null if there is nothing to do. The command is valid until the next call.
TW_API const RawCommand* bridge_next_command() {
  Bridge& shared = bridge();
  if (shared.commands.empty()) return nullptr;
  auto& [link, command] = shared.commands.front();
  shared.content = std::move(command.content);
  shared.raw = {link,
                number(command.type),
                {shared.content.c_str(), static_cast<std::uint32_t>(shared.content.size())}};
  shared.commands.pop_front();
  return &shared.raw;
}

/// `type` is a `BrowserEvent`.
TW_API void bridge_deliver(std::uint32_t link, std::uint8_t type, const char* bytes, std::size_t size) {
  const auto found = bridge().transports.find(link);
  if (found != bridge().transports.end()) found->second->deliver(BrowserEvent{type}, {bytes, size});
}

}  // extern "C"
}  // namespace tilewire::sdk
