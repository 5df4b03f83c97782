#include "match/shard/shard.hpp"

#include <algorithm>
#include <numbers>

namespace tilewire::match {
namespace {

constexpr int admissions_at_once = 4;

}  // namespace

Shard::Shard(Setup setup, ShardOutlet& outlet) : setup_(std::move(setup)), context_(outlet, setup_.limits) {
  context_.first_packet = setup_.first_packet;
}

template <class Work>
void Shard::guarded(MatchId match, Work work) {
  static const net::Goodbye goodbye{net::Reason::match_failed, "the game's mode has failed"};
  try {
    work();
  } catch (const std::exception& failure) {
    end_match(match, goodbye, failure.what());
  } catch (...) {
    end_match(match, goodbye, "it threw something that is not a std::exception");
  }
}

void Shard::handle(ToShard message, net::Time now) {
  std::visit([&](auto& content) { apply(content, now); }, message);
}

void Shard::apply(Admit& admit, net::Time /*now*/) {
  if (!ended_.contains(admit.match)) waiting_.push_back(std::move(admit));
}

void Shard::apply(const Resume& resume, net::Time /*now*/) {
  std::erase_if(resuming_, [&](const Resume& earlier) { return earlier.connection == resume.connection; });
  resuming_.push_back(resume);
}

void Shard::apply(const StreamPacket& packet, net::Time now) { receive(packet.bytes, nullptr, now); }

void Shard::apply(const StreamLost& lost, net::Time now) {
  std::erase_if(resuming_, [&](const Resume& resume) { return resume.stream == lost.stream; });
  if (const auto session = sessions_.find(lost.connection); session != sessions_.end()) {
    session->second.peer->detach(lost.stream);
  } else {
    // It has no keys yet, so it could never come back.
    apply(Dismiss{lost.connection, {{net::Reason::left}}}, now);
  }
}

void Shard::apply(const Dismiss& dismiss, net::Time /*now*/) {
  if (std::erase_if(waiting_, [&](const Admit& admit) { return admit.connection == dismiss.connection; }) >
      0) {
    context_.outlet->post(SessionEnded{dismiss.connection, dismiss.why});
  }
  const auto session = sessions_.find(dismiss.connection);
  if (session != sessions_.end())
    guarded(session->second.match, [&] { end_session(dismiss.connection, dismiss.why); });
}

void Shard::apply(const CloseMatch& close, net::Time /*now*/) {
  if (!ended_.contains(close.match)) end_match(close.match, close.goodbye);
  ended_.erase(close.match);
}

Peer* Shard::addressee(std::string_view packet) {
  context_.counters.bytes_in.add(packet.size());
  const auto session = sessions_.find(net::connection_of(packet));
  if (session != sessions_.end()) return session->second.peer;
  context_.counters.drop(Drop::unknown_connection);
  return nullptr;
}

void Shard::receive(std::string_view packet, const Endpoint* from, net::Time now) {
  if (Peer* peer = addressee(packet)) peer->receive(packet, from, now);
}

// Each loop asks for the memory that the next one reads.
void Shard::receive(std::span<const Datagram> datagrams, net::Time now) {
  addressees_.clear();
  for (const Datagram& datagram : datagrams) addressees_.push_back(addressee(datagram.bytes));
  for (const Peer* peer : addressees_) {
    if (peer != nullptr) MemoryRange::of(*peer).prefetch();
  }
  for (const Peer* peer : addressees_) {
    if (peer != nullptr) peer->prefetch();
  }
  for (std::size_t i = 0; i < datagrams.size(); ++i) {
    if (addressees_[i] != nullptr) addressees_[i]->receive(datagrams[i].bytes, &datagrams[i].from, now);
  }
}

void Shard::resume_some(net::Time now) {
  for (int count = 0; count < admissions_at_once && !resuming_.empty(); ++count, resuming_.pop_front()) {
    const auto session = sessions_.find(resuming_.front().connection);
    if (session != sessions_.end())
      rooms_.at(session->second.match)->attach(*session->second.peer, resuming_.front().stream, now);
  }
}

void Shard::admit_some(net::Time now) {
  resume_some(now);
  const std::size_t rooms_before = rooms_.size();
  for (int count = 0; count < admissions_at_once && !waiting_.empty() && rooms_.size() <= rooms_before;
       ++count) {
    const Admit next = std::move(waiting_.front());
    waiting_.pop_front();
    guarded(next.match, [&] { admit(next, now); });
  }
}

void Shard::admit(const Admit& admit, net::Time now) {
  if (!rooms_.contains(admit.match)) {
    // The golden ratio spreads any number of matches evenly over the period.
    const double period = 1.0 / setup_.game->def().tick_rate;
    const double phase =
        std::fmod(static_cast<double>(number(admit.match)) * std::numbers::phi, 1.0) * period;
    const net::Time first_tick = net::from_seconds(std::ceil(net::to_seconds(now) / period) * period + phase);
    MatchState::Setup state{setup_.game, setup_.mode, admit.rules, admit.match_name,
                            setup_.seed + number(admit.match)};
    rooms_.emplace(admit.match, std::make_unique<Room>(context_, admit.match, std::move(state), first_tick));
    if (setup_.records) rooms_.at(admit.match)->start_recording();
  }
  const net::Goodbye replaced{net::Reason::replaced, "the same account has joined from somewhere else"};
  PlayerId inherited{};
  if (const Peer* old =
          admit.player_join ? rooms_.at(admit.match)->peer_of(admit.player_join->account) : nullptr) {
    inherited = old->player();
    end_session(old->connection(), {replaced}, true);
  }
  sessions_[admit.connection] = {admit.match, &rooms_.at(admit.match)->admit(admit, inherited, now)};
}

std::optional<net::Time> Shard::deadline() const {
  std::optional<net::Time> soonest =
      waiting_.empty() || !rooms_.empty() ? std::nullopt : std::optional(net::Time{});
  for (const auto& [id, room] : rooms_)
    soonest = std::min(soonest.value_or(net::Time::max()), room->deadline());
  return soonest;
}

bool Shard::tick(net::Time now) {
  const auto due =
      std::ranges::min_element(rooms_, {}, [](const auto& entry) { return entry.second->deadline(); });
  if (due == rooms_.end() || due->second->deadline() > now) return false;
  const MatchId match = due->first;
  Room& room = *due->second;
  guarded(match, [&] {
    room.tick(now);
    end_finished_sessions(room);
    if (room.state().rounds().finished())
      end_match(match, {net::Reason::match_ended, "the last round is over"});
  });
  return true;
}

void Shard::end_finished_sessions(Room& room) {
  for (std::size_t i = room.peers().size(); i-- > 0;) {
    const Peer& peer = *room.peers()[i];
    std::optional<Refusal> farewell = peer.farewell();
    if (const auto seat = room.state().roster().seats().find(peer.player());
        seat != room.state().roster().seats().end()) {
      if (const std::optional<std::string>& why = seat->second.kicked)
        farewell = Refusal{{net::Reason::kicked, *why}};
    }
    if (farewell) end_session(peer.connection(), *farewell);
  }
}

void Shard::end_session(net::ConnectionId connection, const Refusal& why, bool keep_seat) {
  const Session session = sessions_.at(connection);
  sessions_.erase(connection);
  session.peer->send_last_events();
  context_.outlet->post(SessionEnded{connection, why});
  rooms_.at(session.match)->release(*session.peer, keep_seat);
}

void Shard::end_match(MatchId match, const net::Goodbye& goodbye, std::string failure) {
  std::erase_if(waiting_, [&](const Admit& admit) { return admit.match == match; });
  std::erase_if(sessions_, [&](const auto& entry) { return entry.second.match == match; });
  if (const auto room = rooms_.extract(match)) room.mapped()->finish();
  ended_.insert(match);
  context_.outlet->post(MatchEnded{match, goodbye, std::move(failure)});
}

MatchState* Shard::find_match(std::string_view name) {
  for (const auto& [id, room] : rooms_) {
    if (room->state().name() == name) return &room->state();
  }
  return nullptr;
}

}  // namespace tilewire::match
