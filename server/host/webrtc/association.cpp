#include "host/webrtc/association.hpp"

#include <algorithm>

#include "net/channel/seal.hpp"
#include "net/crypto/crypto.hpp"

namespace tilewire::host::webrtc {
namespace {

/// A browser's SCTP acknowledges the server's packets, however few of its own a session may send.
constexpr double least_packet_rate = 250;

}  // namespace

Association::Association(AssociationContext& context, net::ConnectionId session, net::Time now)
    : context_(&context),
      session_(session),
      handshake_deadline_(now + handshake_timeout),
      arrivals_(arrivals_per_packet * std::max(context.packets_per_second, least_packet_rate), now),
      dtls_(
          *context.dtls, [this](std::string_view datagram) { context_->send_datagram(reply_to_, datagram); },
          [this](std::string_view content) { on_record(content); }),
      sctp_({.verification_tag = std::max(1U, net::random_integer<std::uint32_t>()),
             .first_tsn = net::random_integer<std::uint32_t>(),
             .send_packet = [this](std::string_view packet) { dtls_.send(packet); },
             .on_message = [this](std::string_view message) { on_message(message); }}) {
  context_->counters->handshakes_started.add();
}

Association::~Association() {
  for (const Address& address : addresses_) context_->router->release(address.endpoint);
}

Association::Address* Association::find(const match::Endpoint& endpoint) {
  const auto found = std::ranges::find(addresses_, endpoint, &Address::endpoint);
  return found == addresses_.end() ? nullptr : &*found;
}

bool Association::admit(const match::Endpoint& address, net::Time now) {
  if (Address* known = find(address)) {
    known->last_heard = now;
    return true;
  }
  if (!context_->router->claim(address, session_)) return false;
  if (addresses_.size() == max_addresses) {
    const auto oldest = std::ranges::min_element(addresses_, {}, [&](const Address& each) {
      return each.endpoint == last_authentic_address_ ? net::Time::max() : each.last_heard;
    });
    context_->router->release(oldest->endpoint);
    addresses_.erase(oldest);
  }
  addresses_.push_back({address, now});
  return true;
}

void Association::receive(const match::Datagram& datagram, net::Time now) {
  reply_to_ = datagram.from;
  now_ = now;
  if (!dtls_.receive(datagram.bytes, now)) context_->counters->drop(match::Drop::dtls);
}

bool Association::take_arrival() {
  is_flooding_ = is_flooding_ || !arrivals_.take(now_);
  if (is_flooding_) context_->counters->drop(match::Drop::data_channel_rate);
  return !is_flooding_;
}

void Association::on_record(std::string_view content) {
  if (!take_arrival()) return;
  last_authentic_address_ = reply_to_;
  if (Address* address = find(last_authentic_address_)) address->last_heard = now_;
  if (!sctp_.receive(content, now_)) context_->counters->drop(match::Drop::sctp);
  if (handshake_deadline_ && sctp_.is_open()) {
    handshake_deadline_.reset();
    context_->counters->handshakes_completed.add();
  }
}

void Association::on_message(std::string_view message) {
  if (!take_arrival()) return;
  if (net::connection_of(message) != session_) {
    context_->counters->drop(match::Drop::unknown_connection);
    return;
  }
  match::Datagram packet{message, reply_to_};
  packet.from.data_channel = true;
  context_->packets.push(packet);
}

bool Association::send(const match::Endpoint& to, std::string_view packet) {
  reply_to_ = to;
  reply_to_.data_channel = false;
  return !has_ended() && find(reply_to_) != nullptr && sctp_.send(packet);
}

void Association::poll(net::Time now) {
  std::erase_if(addresses_, [&](const Address& address) {
    const bool expired = now - address.last_heard >= consent_timeout;
    if (expired) context_->router->release(address.endpoint);
    return expired;
  });
  reply_to_ = last_authentic_address_;
  sctp_.poll(now);
  if (is_flooding_ || (handshake_deadline_ && now >= *handshake_deadline_)) close();
}

void Association::close() {
  reply_to_ = last_authentic_address_;
  // Without an address that still consents there is nobody to tell.
  if (find(reply_to_) == nullptr) dtls_.close_silently();
  sctp_.abort();
  dtls_.close();
}

}  // namespace tilewire::host::webrtc
