#include "trial/tape.hpp"

#include <fmt/core.h>

#include <deque>
#include <istream>
#include <ostream>

#include "net/crypto/crypto.hpp"
#include "session/session.hpp"

namespace tilewire::test {
namespace {

std::deque<Moment> read(std::istream& in) {
  std::deque<Moment> moments;
  net::Time::rep time = 0;
  bool arrived = false;
  int what = 0;
  for (std::streamsize size = 0; (in >> time >> arrived >> what >> size).ignore();) {
    sdk::TransportEvent arrival{static_cast<sdk::TransportEvent::Type>(what),
                                std::string(static_cast<std::size_t>(size), '\0')};
    in.read(arrival.content.data(), size);
    moments.push_back({net::Time(time), arrived ? std::optional(std::move(arrival)) : std::nullopt});
  }
  return moments;
}

class TapeTransport : public sdk::PacketTransport {
 public:
  TapeTransport(std::deque<Moment>& moments, const net::Time& now) : moments_(&moments), now_(&now) {}

  net::Time now() const override { return *now_; }
  void open_stream() override {}
  void send_frame(std::string /*frame*/, bool /*replaceable*/) override {}
  void send_datagram(std::string_view /*bytes*/) override {}
  void close(std::string /*last_frame*/) override {}

  std::optional<sdk::TransportEvent> receive() override {
    if (moments_->empty()) return std::nullopt;
    std::optional<sdk::TransportEvent> arrival = std::move(moments_->front().arrival);
    moments_->pop_front();
    return arrival;
  }

 private:
  std::deque<Moment>* moments_;
  const net::Time* now_;
};

}  // namespace

void write_moment(std::ostream& out, const Moment& moment) {
  const sdk::TransportEvent arrival = moment.arrival.value_or(sdk::TransportEvent{});
  out << moment.time.count() << ' ' << moment.arrival.has_value() << ' ' << +number(arrival.type) << ' '
      << arrival.content.size() << ' ' << arrival.content;
}

void TapeSubject::play(Client& client) {
  for (const float distance : client.corrections()) seen_ += fmt::format("{:a}\n", distance);
  for (const BodyView& body : client.bodies())
    seen_ += fmt::format("{} {:a} {:a} {:a}\n", body.key, body.position.x, body.position.y, body.angle);
  if (std::exchange(thought_, client.tick()) != client.tick()) client.set_input(brain_->think(client));
}

void TapeSubject::report(const Client& client) const {
  const LinkStats stats = client.stats();
  fmt::print("{} of {} snapshots mispredicted, {} bytes sent, frames {:.16}\n", stats.mispredictions,
             stats.predictions, stats.bytes_out, net::to_hex(net::sha256(seen_)));
}

bool play_tape(std::istream& in) {
  std::deque<Moment> moments = read(in);
  if (moments.empty()) return false;
  // The first only says when the client was started.
  net::Time now = moments.front().time;
  moments.pop_front();
  Client client(
      std::make_unique<sdk::Session>(ClientOptions{}, std::make_unique<TapeTransport>(moments, now)));
  TapeSubject subject;
  while (!moments.empty() && client.active()) {
    now = moments.front().time;
    client.update();
    if (client.ready() && client.active()) subject.play(client);
  }
  subject.report(client);
  return client.active();
}

}  // namespace tilewire::test
