#include "match/shard/shard.hpp"

#include <algorithm>
#include <numbers>

namespace tilewire::match {
namespace {

constexpr int admissions_at_once = 4;
constexpr net::Time gauge_period = 1s;

}  // namespace

Shard::Shard(Setup setup, ShardOutput& output) : setup_(std::move(setup)), context_(output, setup_.limits) {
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
    // The client has no keys yet, so it could not resume.
    apply(Disconnect{lost.connection, {{net::Reason::left}}}, now);
  }
}

void Shard::apply(const Disconnect& disconnect, net::Time /*now*/) {
  if (std::erase_if(waiting_, [&](const Admit& admit) { return admit.connection == disconnect.connection; }) >
      0) {
    context_.output->post(SessionEnded{disconnect.connection, disconnect.why});
  }
  const auto session = sessions_.find(disconnect.connection);
  if (session != sessions_.end())
    guarded(session->second.match, [&] { end_session(disconnect.connection, disconnect.why); });
}

void Shard::apply(const CloseMatch& close, net::Time /*now*/) {
  if (!ended_.contains(close.match)) end_match(close.match, close.goodbye);
  ended_.erase(close.match);
}

void Shard::apply(const ChangeGame& change, net::Time now) {
  guarded(change.match, [&] {
    if (const auto room = rooms_.find(change.match); room != rooms_.end()) {
      room->second->change_game(change.setup, now);
    } else if (std::ranges::find(waiting_, change.match, &Admit::match) != waiting_.end()) {
      // That join would start the match with the earlier game.
      start_match(change.match, change.setup, now);
    }
  });
}

void Shard::apply(const WorldLoaded& loaded, net::Time now) {
  if (const auto session = sessions_.find(loaded.connection); session != sessions_.end())
    rooms_.at(session->second.match)->on_world_loaded(*session->second.peer, loaded, now);
}

void Shard::apply(ShowError& error, net::Time /*now*/) { context_.reload_error = std::move(error.text); }

void Shard::apply(const AdminMessage& message, net::Time now) {
  if (ended_.contains(message.match)) return;
  guarded(message.match, [&] {
    if (!rooms_.contains(message.match)) start_match(message.match, message.setup, now);
    rooms_.at(message.match)->state().deliver_from_admin(message.message);
  });
}

void Shard::apply(const FromStore& message, net::Time /*now*/) {
  for (const auto& [id, room] : rooms_) {
    if (message.match == id || message.match == MatchId::none)
      room->state().storage().leaderboards().receive(message.answer);
  }
}

Peer* Shard::find_receiver(std::string_view packet) {
  context_.counters.bytes_in.add(packet.size());
  const auto session = sessions_.find(net::connection_of(packet));
  if (session != sessions_.end()) return session->second.peer;
  context_.counters.drop(Drop::unknown_connection);
  return nullptr;
}

void Shard::receive(std::string_view packet, const Endpoint* from, net::Time now) {
  if (Peer* peer = find_receiver(packet)) peer->receive(packet, from, now);
}

// Each loop prefetches the memory that the next one reads.
void Shard::receive(std::span<const Datagram> datagrams, net::Time now) {
  receivers_.clear();
  for (const Datagram& datagram : datagrams) receivers_.push_back(find_receiver(datagram.bytes));
  for (const Peer* peer : receivers_) {
    if (peer != nullptr) MemoryRange::of(*peer).prefetch();
  }
  for (const Peer* peer : receivers_) {
    if (peer != nullptr) peer->prefetch_for_packet();
  }
  for (std::size_t i = 0; i < datagrams.size(); ++i) {
    if (receivers_[i] != nullptr) receivers_[i]->receive(datagrams[i].bytes, &datagrams[i].from, now);
  }
}

void Shard::resume_some(net::Time now) {
  for (int count = 0; count < admissions_at_once && !resuming_.empty(); ++count, resuming_.pop_front()) {
    const Resume& resume = resuming_.front();
    const auto session = sessions_.find(resume.connection);
    if (session == sessions_.end()) continue;
    rooms_.at(session->second.match)->attach(*session->second.peer, resume.stream, resume.stream_kind, now);
    if (resume.offer) session->second.peer->offer_data_channel(*resume.offer);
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

void Shard::start_match(MatchId match, MatchState::Setup setup, net::Time now) {
  // Multiples of the golden ratio spread the ticks of any number of matches evenly over the period.
  const double period = 1.0 / setup.game->def().tick_rate;
  const double phase = std::fmod(static_cast<double>(number(match)) * std::numbers::phi, 1.0) * period;
  const net::Time first_tick = net::from_seconds(std::ceil(net::to_seconds(now) / period) * period + phase);
  setup.seed = setup_.seed + number(match);
  setup.pauses_on_error = setup_.pauses_on_error;
  setup.bot_fill = setup_.bot_fill;
  rooms_.emplace(match, std::make_unique<Room>(context_, match, setup, first_tick));
  if (setup_.records) rooms_.at(match)->start_recording();
}

void Shard::admit(const Admit& admit, net::Time now) {
  if (!rooms_.contains(admit.match)) start_match(admit.match, admit.setup, now);
  const net::Goodbye replaced{net::Reason::replaced, "the same account has joined from somewhere else"};
  PlayerId inherited{};
  Room& room = *rooms_.at(admit.match);
  const std::optional<PlayerJoin> player = room.player_of(admit);
  if (const Peer* old = player ? room.peer_of(player->account) : nullptr) {
    inherited = old->player();
    end_session(old->connection(), {replaced}, true);
  } else if (const auto reason = player ? room.state().refusal_of(*player) : std::nullopt) {
    context_.output->post(SessionEnded{admit.connection, {{net::Reason::refused, *reason}}});
    return;
  }
  Peer& peer = room.admit(admit, inherited, now);
  sessions_[admit.connection] = {admit.match, &peer};
  if (admit.offer) peer.offer_data_channel(*admit.offer);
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
  if (now >= next_gauge_update_) {
    next_gauge_update_ = now + gauge_period;
    update_gauges(now);
  }
  return true;
}

void Shard::end_finished_sessions(Room& room) {
  for (std::size_t i = room.peers().size(); i-- > 0;) {
    const Peer& peer = *room.peers()[i];
    if (peer.seat() != nullptr && peer.seat()->kicked) {
      end_session(peer.connection(), {{net::Reason::kicked, *peer.seat()->kicked}});
    } else if (peer.disconnect_reason()) {
      end_session(peer.connection(), Refusal(*peer.disconnect_reason()));
    }
  }
}

void Shard::end_session(net::ConnectionId connection, const Refusal& why, bool keep_seat) {
  const Session session = sessions_.at(connection);
  sessions_.erase(connection);
  context_.output->close_data_channel(connection);
  session.peer->send_last_events();
  try {
    rooms_.at(session.match)->release(*session.peer, keep_seat);
  } catch (...) {
    context_.output->post(SessionEnded{connection, why});
    throw;
  }
  context_.output->post(SessionEnded{connection, why});
}

void Shard::end_match(MatchId match, const net::Goodbye& goodbye, std::string failure) {
  std::erase_if(waiting_, [&](const Admit& admit) { return admit.match == match; });
  std::erase_if(sessions_, [&](const auto& entry) {
    if (entry.second.match == match) context_.output->close_data_channel(entry.first);
    return entry.second.match == match;
  });
  if (const auto room = rooms_.extract(match)) room.mapped()->finish();
  ended_.insert(match);
  // With no match there is no tick to update them.
  if (rooms_.empty()) update_gauges({});
  context_.output->post(MatchEnded{match, goodbye, std::move(failure)});
}

void Shard::update_gauges(net::Time now) {
  sim::PhysicsStats total;
  for (const auto& [id, room] : rooms_) {
    const sim::PhysicsStats stats = room->state().world().store().physics().stats();
    total.awake_bodies += stats.awake_bodies;
    total.dormant_bodies += stats.dormant_bodies;
    total.loaded_chunks += stats.loaded_chunks;
  }
  context_.counters.awake_bodies.set(total.awake_bodies);
  context_.counters.dormant_bodies.set(total.dormant_bodies);
  context_.counters.loaded_chunks.set(total.loaded_chunks);

  std::array<std::uint64_t, path_names.size()> by_path{};
  for (const auto& [connection, session] : sessions_)
    ++by_path[static_cast<std::size_t>(session.peer->path(now))];
  for (std::size_t i = 0; i < by_path.size(); ++i) context_.counters.sessions[i].set(by_path[i]);
}

}  // namespace tilewire::match
