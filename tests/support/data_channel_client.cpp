#include "support/data_channel_client.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include "session/session.hpp"
#include "support/proxy.hpp"

namespace tilewire::test {
namespace {

constexpr net::Time check_period = 200ms;

/// Uses another transport's stream, and the link for datagrams.
class DataChannelTransport : public sdk::PacketTransport {
 public:
  DataChannelTransport(std::unique_ptr<sdk::PacketTransport> stream, DataChannelLink& link)
      : stream_(std::move(stream)), link_(&link) {}

  net::Time now() const override { return stream_->now(); }
  void open_stream() override { stream_->open_stream(); }
  void close(std::string last_frame) override { stream_->close(std::move(last_frame)); }

  void send_frame(std::string bytes, bool replaceable) override {
    stream_->send_frame(std::move(bytes), replaceable);
  }

  bool needs_data_channel() const override { return true; }

  void use_data_channel(const v1::DataChannelOffer& offer) override {
    link_->offers.push_back(offer);
    if (!link_->peer) link_->reconnect();
  }

  void send_datagram(std::string_view bytes) override {
    if (link_->peer && link_->peer->is_open()) link_->peer->send(bytes, 600);
  }

  std::optional<sdk::TransportEvent> receive() override {
    using Type = sdk::TransportEvent::Type;
    if (std::exchange(link_->break_stream, false)) return sdk::TransportEvent{Type::closed};
    link_->poll(now());
    if (link_->peer && !link_->peer->messages.empty()) {
      sdk::TransportEvent event{Type::datagram, std::move(link_->peer->messages.front())};
      link_->peer->messages.pop_front();
      link_->longest_message = std::max(link_->longest_message, event.content.size());
      return event;
    }
    return stream_->receive();
  }

 private:
  std::unique_ptr<sdk::PacketTransport> stream_;
  DataChannelLink* link_;
};

}  // namespace

DataChannelLink::DataChannelLink(int port) : port_(port), socket_(connected_socket(SOCK_DGRAM, port)) {}

DataChannelLink::~DataChannelLink() { close(socket_); }

void DataChannelLink::reconnect() {
  peer.emplace(offers.at(0).ufrag(), offers.at(0).password(), "page" + std::to_string(++connections_),
               [this](std::string_view bytes) { send_datagram(bytes); });
  change_address();
}

void DataChannelLink::change_address() {
  close(std::exchange(socket_, connected_socket(SOCK_DGRAM, port_)));
  peer.value().check();
}

void DataChannelLink::send_datagram(std::string_view bytes) const {
  if (!blocked) send(socket_, bytes.data(), bytes.size(), 0);
}

void DataChannelLink::poll(net::Time now) {
  if (!peer) return;
  if (now >= next_check_) {
    next_check_ = now + check_period;
    peer->check();
  }
  std::array<char, 2048> bytes{};
  for (ssize_t size = 0; (size = recv(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT)) > 0;) {
    longest_datagram = std::max(longest_datagram, static_cast<std::size_t>(size));
    if (!blocked) peer->receive({bytes.data(), static_cast<std::size_t>(size)});
  }
}

Client connect_with_data_channel(const ClientOptions& options, DataChannelLink& link,
                                 std::unique_ptr<sdk::PacketTransport> stream) {
  if (!stream) stream = sdk::make_transport(options);
  auto transport = std::make_unique<DataChannelTransport>(std::move(stream), link);
  return Client(std::make_unique<sdk::Session>(
      options, sdk::with_link_conditions(std::move(transport), options.conditions)));
}

}  // namespace tilewire::test
