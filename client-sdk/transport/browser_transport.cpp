#include "transport/browser_transport.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "transport/session_description.hpp"

namespace tilewire::sdk {
namespace {

using namespace std::chrono_literals;

/// A data channel that is silent for this long is replaced, because a browser may take a minute to send again
/// after an outage, or may have given up. The time doubles while no channel works, since on a slow link the
/// handshake alone may need more.
constexpr net::Time first_channel_timeout = 4s;
constexpr net::Time longest_channel_timeout = 16s;
/// With more events than this waiting for an update, datagrams are dropped.
constexpr std::size_t max_waiting_datagrams = 1024;
/// A frame cannot be dropped, so one that would pass either of these ends the session.
constexpr std::size_t max_waiting_frames = std::size_t{1} << 18;
constexpr std::size_t max_waiting_bytes = 2 * net::max_server_frame_bytes;

net::HostPort server_of(std::string_view url) {
  if (!url.starts_with("ws://") && !url.starts_with("wss://"))
    throw Error(fmt::format("\"{}\" is not the URL of a WebSocket", url));
  url.remove_prefix(url.find("//") + 2);
  return net::HostPort::parse(url.substr(0, url.find_first_of("/?")));
}

bool is_loopback(std::string_view host) {
  return host == "localhost" || host == "::1" ||
         (host.starts_with("127.") && host.find_first_not_of("0123456789.") == std::string_view::npos);
}

}  // namespace

BrowserTransport::BrowserTransport(std::string url, std::function<void(BrowserCommand)> carry_out)
    : url_(std::move(url)), server_(server_of(url_)), carry_out_(std::move(carry_out)) {}

void BrowserTransport::deliver(BrowserEvent event, std::string_view content) {
  using Type = TransportEvent::Type;
  if (has_failed_) return;
  switch (event) {
    case BrowserEvent::socket_opened:
      socket_open_ = true;
      queue(url_.starts_with("wss:") || is_loopback(server_.host) ? Type::opened : Type::opened_unverified,
            {});
      break;
    // A browser does not say why a connection failed. So a server that has stopped looks like an outage.
    case BrowserEvent::socket_closed:
      queue(Type::closed,
            fmt::format("{} {}",
                        std::exchange(socket_open_, false) ? "lost the connection to" : "cannot connect to",
                        server_.text()));
      break;
    case BrowserEvent::text: fail("the server sent text on the WebSocket"); break;
    case BrowserEvent::frame:
      if (content.size() > net::max_server_frame_bytes || events_.size() >= max_waiting_frames ||
          queued_bytes_ + content.size() > max_waiting_bytes) {
        fail("the server sent a frame that is over the limit");
      } else {
        queue(Type::frame, content);
      }
      break;
    case BrowserEvent::datagram:
      channel_timeout_ = first_channel_timeout;
      reopen_at_ = now() + channel_timeout_;
      if (events_.size() < max_waiting_datagrams && content.size() <= net::max_packet_bytes)
        queue(Type::datagram, content);
      break;
  }
}

void BrowserTransport::queue(TransportEvent::Type type, std::string_view content) {
  queued_bytes_ += content.size();
  events_.push_back({type, std::string(content)});
}

void BrowserTransport::fail(std::string_view reason) {
  has_failed_ = true;
  queue(TransportEvent::Type::protocol_error, reason);
}

std::optional<TransportEvent> BrowserTransport::receive() {
  if (events_.empty()) {
    if (!answer_.empty() && now() >= reopen_at_) open_channel();
    return std::nullopt;
  }
  TransportEvent next = std::move(events_.front());
  events_.pop_front();
  queued_bytes_ -= next.content.size();
  return next;
}

void BrowserTransport::open_stream() {
  socket_open_ = false;
  carry_out_({BrowserCommand::Type::open_socket, url_});
}

void BrowserTransport::send_frame(std::string frame, bool replaceable) {
  if (!socket_open_) return;
  carry_out_({replaceable ? BrowserCommand::Type::send_replaceable_frame : BrowserCommand::Type::send_frame,
              std::move(frame)});
}

void BrowserTransport::send_datagram(std::string_view bytes) {
  carry_out_({BrowserCommand::Type::send_datagram, std::string(bytes)});
}

void BrowserTransport::close(std::string last_frame) {
  send_frame(std::move(last_frame), false);
  socket_open_ = false;
  answer_.clear();
  carry_out_({BrowserCommand::Type::close});
}

void BrowserTransport::use_data_channel(const v1::DataChannelOffer& offer) {
  // The offer comes again after a resume. A channel that is open then stays so.
  const bool is_first = answer_.empty();
  answer_ = describe_server(offer, server_);
  if (is_first) open_channel();
}

void BrowserTransport::open_channel() {
  channel_timeout_ = std::clamp(2 * channel_timeout_, first_channel_timeout, longest_channel_timeout);
  reopen_at_ = now() + channel_timeout_;
  carry_out_({BrowserCommand::Type::open_channel, answer_});
}

}  // namespace tilewire::sdk
