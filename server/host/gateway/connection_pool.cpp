#include "host/gateway/connection_pool.hpp"

namespace tilewire::host {

ConnectionPool::Ticket ConnectionPool::add(const std::string& address, net::Time now, Evict evict) {
  const Ticket ticket{++last_ticket_};
  members_.emplace(ticket, Member{address, now + limits_.timeout, std::move(evict)});
  std::set<Ticket>& from_address = by_address_[address];
  if (!from_address.empty()) ranks_.erase(rank_of(from_address));
  from_address.insert(ticket);
  ranks_.insert(rank_of(from_address));
  if (!address.empty() && from_address.size() > limits_.connections_per_address) {
    evict_member(*from_address.begin(), Eviction::address_full);
  } else if (members_.size() > limits_.connections) {
    evict_member(ranks_.begin()->second, Eviction::pool_full);
  }
  return ticket;
}

void ConnectionPool::remove(Ticket ticket) {
  const auto member = members_.extract(ticket);
  if (member.empty()) return;
  const auto from_address = by_address_.find(member.mapped().address);
  std::set<Ticket>& tickets = from_address->second;
  ranks_.erase(rank_of(tickets));
  tickets.erase(ticket);
  if (tickets.empty()) {
    by_address_.erase(from_address);
  } else {
    ranks_.insert(rank_of(tickets));
  }
}

void ConnectionPool::poll(net::Time now) {
  while (!members_.empty() && now > members_.begin()->second.deadline)
    evict_member(members_.begin()->first, Eviction::timed_out);
}

void ConnectionPool::evict_member(Ticket ticket, Eviction why) {
  const Evict evict = std::move(members_.at(ticket).evict);
  remove(ticket);
  evict(why);
}

}  // namespace tilewire::host
