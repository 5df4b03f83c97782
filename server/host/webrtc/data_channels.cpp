#include "host/webrtc/data_channels.hpp"

#include <algorithm>

#include "net/channel/seal.hpp"

namespace tilewire::host::webrtc {
namespace {

constexpr net::Time timer_check_period = std::chrono::milliseconds(50);

// The first byte tells the protocols on one port apart (RFC 7983).
bool is_stun(std::string_view datagram) {
  return !datagram.empty() && static_cast<unsigned char>(datagram[0]) <= 3;
}
bool is_dtls(std::string_view datagram) { return !datagram.empty() && datagram[0] >= 20 && datagram[0] < 64; }
bool is_webrtc(const match::Datagram& datagram) { return is_stun(datagram.bytes) || is_dtls(datagram.bytes); }

}  // namespace

DataChannels::DataChannels(std::size_t worker, AssociationContext context)
    : worker_(worker), context_(std::move(context)) {}

void DataChannels::allow(net::ConnectionId connection, const std::string& password) {
  sessions_.try_emplace(connection, Session{password});
  context_.router->add_session(connection);
}

void DataChannels::remove(net::ConnectionId connection) {
  const auto found = sessions_.find(connection);
  if (found == sessions_.end()) return;
  if (found->second.association) found->second.association->close();
  end_association(found->second);
  sessions_.erase(found);
  context_.router->remove_session(connection);
}

void DataChannels::end_association(Session& session) {
  session.association.reset();
  context_.counters->drop(match::Drop::dtls, session.waiting.size());
  if (!session.waiting.empty()) handshaking_.erase(session.turn);
  session.waiting.clear();
}

std::span<const match::Datagram> DataChannels::unwrap(std::span<const match::Datagram> batch, net::Time now) {
  if (std::ranges::none_of(batch, is_webrtc)) return batch;
  unwrapped_.clear();
  context_.packets.clear();
  for (const match::Datagram& datagram : batch) {
    if (!receive(datagram, now)) unwrapped_.push_back(datagram);
  }
  context_.packets.append_to(unwrapped_);
  return unwrapped_;
}

std::span<const match::Datagram> DataChannels::unwrap_forwarded(net::Time now) {
  context_.router->take(worker_, forwarded_);
  forwarded_batch_.clear();
  forwarded_.append_to(forwarded_batch_);
  return unwrap(forwarded_batch_, now);
}

bool DataChannels::receive(const match::Datagram& datagram, net::Time now) {
  const std::optional<BindingRequest> request = read_binding_request(datagram.bytes);
  const net::ConnectionId connection = request ? context_.router->owner_of_ufrag(request->server_ufrag)
                                       : is_dtls(datagram.bytes) ? context_.router->owner_of(datagram.from)
                                                                 : net::ConnectionId::none;
  if (connection == net::ConnectionId::none) return false;
  if (const std::size_t owner = match::worker_of(connection); owner != worker_) {
    if (!context_.router->forward(owner, datagram)) context_.counters->drop(match::Drop::queue_full);
    return true;
  }
  const auto found = sessions_.find(connection);
  if (found == sessions_.end()) return false;
  if (!request) {
    on_dtls(connection, found->second, datagram, now);
  } else if (const auto why = on_stun(connection, found->second, *request, datagram.from, now)) {
    context_.counters->drop(*why);
  }
  return true;
}

std::optional<match::Drop> DataChannels::on_stun(net::ConnectionId connection, Session& session,
                                                 const BindingRequest& request, const match::Endpoint& from,
                                                 net::Time now) {
  if (!is_authentic(request, session.password)) return match::Drop::stun;
  if (!session.stun_requests.take(now)) return match::Drop::data_channel_rate;
  std::vector<std::string>& ufrags = session.client_ufrags;
  if (std::ranges::find(ufrags, request.client_ufrag) == ufrags.end()) {
    if (!session.handshakes.take(now)) return match::Drop::data_channel_rate;
    if (ufrags.size() == max_remembered_ufrags) ufrags.erase(ufrags.begin());
    ufrags.emplace_back(request.client_ufrag);
    end_association(session);
    session.association = std::make_unique<Association>(context_, connection, now);
  }
  // A peer connection whose association has ended gets no answer, so that it fails and the page replaces it.
  if (request.client_ufrag != ufrags.back() || !session.association || !session.association->admit(from, now))
    return match::Drop::stun;
  write_binding_response(request.transaction, from, session.password, stun_response_);
  context_.send_datagram(from, stun_response_);
  return std::nullopt;
}

void DataChannels::on_dtls(net::ConnectionId connection, Session& session, const match::Datagram& datagram,
                           net::Time now) {
  if (!session.association) {
    context_.counters->drop(match::Drop::dtls);
  } else if (!session.association->is_handshaking()) {
    session.association->receive(datagram, now);
  } else if (session.waiting.size() == max_waiting_handshake_datagrams) {
    context_.counters->drop(match::Drop::data_channel_rate);
  } else {
    if (session.waiting.empty()) session.turn = handshaking_.insert(handshaking_.end(), connection);
    session.waiting.push_back({std::string(datagram.bytes), datagram.from});
  }
}

void DataChannels::send(const match::Endpoint& to, std::string_view packet) {
  const auto found = sessions_.find(net::connection_of(packet));
  if (found == sessions_.end() || !found->second.association || !found->second.association->send(to, packet))
    context_.counters->drop(match::Drop::data_channel_closed);
}

void DataChannels::continue_handshakes(net::Time now, int steps) {
  for (int count = 0; count < steps && !handshaking_.empty(); ++count) {
    const net::ConnectionId connection = handshaking_.front();
    handshaking_.pop_front();
    Session& session = sessions_.at(connection);
    session.association->receive({session.waiting.front().bytes, session.waiting.front().from}, now);
    session.waiting.erase(session.waiting.begin());
    if (!session.waiting.empty()) session.turn = handshaking_.insert(handshaking_.end(), connection);
  }
}

void DataChannels::poll(net::Time now, int handshake_steps) {
  continue_handshakes(now, handshake_steps);
  if (now < next_timer_check_) return;
  next_timer_check_ = now + timer_check_period;
  for (auto& [connection, session] : sessions_) {
    if (!session.association) continue;
    session.association->poll(now);
    if (session.association->has_ended()) end_association(session);
  }
}

}  // namespace tilewire::host::webrtc
