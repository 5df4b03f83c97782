// The link conditioner: a transport that adds delay, jitter and loss to another transport.
#include "net/channel/simulated_link.hpp"
#include "transport/packet_transport.hpp"

namespace tilewire::sdk {
namespace {

constexpr Seconds longest_delay{10};

class Conditioner : public PacketTransport {
 public:
  Conditioner(std::unique_ptr<PacketTransport> inner, net::LinkQuality quality, std::uint64_t seed)
      : inner_(std::move(inner)), up_(2 * seed, quality), down_(2 * seed + 1, quality) {}

  net::Time now() const override { return inner_->now(); }

  void open_stream() override {
    up_.clear();
    down_.clear();
    inner_->open_stream();
  }

  void send_frame(std::string frame, bool /*replaceable*/) override {
    up_.send_in_order({TransportEvent::Type::frame, std::move(frame)}, now());
  }
  void send_datagram(std::string_view bytes) override {
    up_.send_datagram({TransportEvent::Type::datagram, std::string(bytes)}, now());
  }
  void close(std::string last_frame) override { inner_->close(std::move(last_frame)); }
  bool needs_data_channel() const override { return inner_->needs_data_channel(); }
  void use_data_channel(const v1::DataChannelOffer& offer) override { inner_->use_data_channel(offer); }

  // The inner transport is polled only once in each `update`. Otherwise an `update` would last as long as
  // datagrams kept arriving.
  std::optional<TransportEvent> receive() override {
    if (!pumped_) pump();
    std::optional<TransportEvent> event = down_.receive(now());
    pumped_ = event.has_value();
    return event;
  }

 private:
  void pump() {
    while (std::optional<TransportEvent> outgoing = up_.receive(now())) {
      if (outgoing->type == TransportEvent::Type::datagram) {
        inner_->send_datagram(outgoing->content);
      } else {
        inner_->send_frame(std::move(outgoing->content), false);
      }
    }
    while (std::optional<TransportEvent> event = inner_->receive()) {
      if (event->type == TransportEvent::Type::datagram) {
        down_.send_datagram(*std::move(event), now());
      } else {
        down_.send_in_order(*std::move(event), now());
      }
    }
  }

  std::unique_ptr<PacketTransport> inner_;
  net::SimulatedLink<TransportEvent> up_;
  net::SimulatedLink<TransportEvent> down_;
  bool pumped_ = false;
};

}  // namespace

std::unique_ptr<PacketTransport> with_link_conditions(std::unique_ptr<PacketTransport> transport,
                                                      const LinkConditions& conditions) {
  const auto in_range = [](Seconds time) {
    return time.count() >= 0 && time.count() <= longest_delay.count();
  };
  if (!in_range(conditions.round_trip) || !in_range(conditions.jitter) ||
      !(conditions.loss >= 0 && conditions.loss <= 1)) {
    throw Error("link conditions need times from 0 to 10 s, and a loss from 0 to 1");
  }
  if (conditions.round_trip == Seconds{} && conditions.jitter == Seconds{} && conditions.loss == 0)
    return transport;
  const net::LinkQuality quality{net::from_seconds(conditions.round_trip.count() / 2),
                                 net::from_seconds(conditions.jitter.count()), conditions.loss};
  return std::make_unique<Conditioner>(std::move(transport), quality, conditions.seed);
}

}  // namespace tilewire::sdk
