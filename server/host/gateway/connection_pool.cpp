#include "host/gateway/connection_pool.hpp"

#include <algorithm>

namespace tilewire::host {

ConnectionPool::Ticket ConnectionPool::add(const std::string& address, net::Time now, Evict evict) {
  const Ticket ticket{++last_ticket_};
  members_.emplace(ticket, Member{address, now + limits_.timeout, std::move(evict)});
  std::set<Ticket>& from_address = by_address_[address];
  from_address.insert(ticket);
  if (!address.empty() && from_address.size() > limits_.connections_per_address) {
    evict_member(*from_address.begin(), Eviction::address_full);
  } else if (members_.size() > limits_.connections) {
    evict_member(oldest_of_busiest_address(), Eviction::pool_full);
  }
  return ticket;
}

void ConnectionPool::remove(Ticket ticket) {
  const auto member = members_.extract(ticket);
  if (member.empty()) return;
  const auto from_address = by_address_.find(member.mapped().address);
  from_address->second.erase(ticket);
  if (from_address->second.empty()) by_address_.erase(from_address);
}

void ConnectionPool::poll(net::Time now) {
  while (!members_.empty() && now > members_.begin()->second.deadline)
    evict_member(members_.begin()->first, Eviction::timed_out);
}

ConnectionPool::Ticket ConnectionPool::oldest_of_busiest_address() const {
  const auto goes_first = [](const auto& a, const auto& b) {
    if (a.second.size() != b.second.size()) return a.second.size() > b.second.size();
    return *a.second.begin() < *b.second.begin();
  };
  return *std::ranges::min_element(by_address_, goes_first)->second.begin();
}

void ConnectionPool::evict_member(Ticket ticket, Eviction why) {
  const Evict evict = std::move(members_.at(ticket).evict);
  remove(ticket);
  evict(why);
}

}  // namespace tilewire::host
