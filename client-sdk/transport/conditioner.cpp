// Makes a good connection bad, by holding back and dropping what passes through it.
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

  void dial() override {
    up_.clear();
    down_.clear();
    inner_->dial();
  }

  void send_frame(std::string frame, bool /*perishable*/) override {
    up_.send_in_order({Arrival::What::frame, std::move(frame)}, now());
  }
  void send_datagram(std::string_view bytes) override {
    up_.send_datagram({Arrival::What::datagram, std::string(bytes)}, now());
  }
  void close(std::string last_frame) override { inner_->close(std::move(last_frame)); }

  // Once for each `update`, which would otherwise last as long as datagrams kept coming.
  std::optional<Arrival> receive() override {
    if (!pumped_) pump();
    std::optional<Arrival> arrival = down_.receive(now());
    pumped_ = arrival.has_value();
    return arrival;
  }

 private:
  void pump() {
    while (std::optional<Arrival> parcel = up_.receive(now())) {
      if (parcel->what == Arrival::What::datagram) {
        inner_->send_datagram(parcel->content);
      } else {
        inner_->send_frame(std::move(parcel->content), false);
      }
    }
    while (std::optional<Arrival> arrival = inner_->receive()) {
      if (arrival->what == Arrival::What::datagram) {
        down_.send_datagram(*std::move(arrival), now());
      } else {
        down_.send_in_order(*std::move(arrival), now());
      }
    }
  }

  std::unique_ptr<PacketTransport> inner_;
  net::SimulatedLink<Arrival> up_;
  net::SimulatedLink<Arrival> down_;
  bool pumped_ = false;
};

}  // namespace

std::unique_ptr<PacketTransport> conditioned(std::unique_ptr<PacketTransport> transport,
                                             const LinkConditions& conditions) {
  const auto sane = [](Seconds time) { return time.count() >= 0 && time.count() <= longest_delay.count(); };
  if (!sane(conditions.round_trip) || !sane(conditions.jitter) ||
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
