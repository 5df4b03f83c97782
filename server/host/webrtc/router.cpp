#include "host/webrtc/router.hpp"

#include <cstring>
#include <numeric>
#include <utility>

#include "net/crypto/crypto.hpp"

namespace tilewire::host::webrtc {

AddressHash::AddressHash() {
  for (std::uint64_t& part : key_) part = net::random_integer<std::uint64_t>();
}

// This is multiply-shift hashing: whatever two addresses are, they collide under very few keys.
std::size_t AddressHash::operator()(const match::Endpoint& address) const {
  std::array<std::uint32_t, 6> words{0, 0, 0, 0, address.port, 1};
  std::memcpy(words.data(), address.remote.data(), address.remote.size());
  return std::inner_product(key_.begin(), key_.end(), words.begin(), std::uint64_t{0}) >> 32;
}

void Router::add_session(net::ConnectionId session) {
  const std::scoped_lock lock(owners_mutex_);
  sessions_.insert(session);
}

void Router::remove_session(net::ConnectionId session) {
  const std::scoped_lock lock(owners_mutex_);
  sessions_.erase(session);
}

net::ConnectionId Router::owner_of_ufrag(std::string_view ufrag) const {
  const net::ConnectionId session = match::connection_of_ufrag(ufrag);
  const std::shared_lock lock(owners_mutex_);
  return sessions_.contains(session) ? session : net::ConnectionId::none;
}

bool Router::claim(const match::Endpoint& address, net::ConnectionId session) {
  const std::scoped_lock lock(owners_mutex_);
  return owners_.try_emplace(address, session).first->second == session;
}

void Router::release(const match::Endpoint& address) {
  const std::scoped_lock lock(owners_mutex_);
  owners_.erase(address);
}

net::ConnectionId Router::owner_of(const match::Endpoint& address) const {
  const std::shared_lock lock(owners_mutex_);
  const auto found = owners_.find(address);
  return found == owners_.end() ? net::ConnectionId::none : found->second;
}

bool Router::forward(std::size_t worker, const match::Datagram& datagram) {
  Queue& queue = queues_.at(worker);
  const std::scoped_lock lock(queue.mutex);
  if (queue.datagrams.size() == max_queued_datagrams) return false;
  queue.datagrams.push(datagram);
  return true;
}

void Router::take(std::size_t worker, DatagramBuffer& into) {
  into.clear();
  Queue& queue = queues_.at(worker);
  const std::scoped_lock lock(queue.mutex);
  std::swap(queue.datagrams, into);
}

}  // namespace tilewire::host::webrtc
