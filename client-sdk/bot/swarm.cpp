#include "swarm.hpp"

#include <algorithm>
#include <utility>

namespace tilewire::bot {
namespace {

constexpr double correction_steps = 1024;

/// The reason why a client failed, or null. The normal end of a match is not a failure.
const Ending* failure_of(const Client& client) {
  const std::optional<Ending>& ending = client.ending();
  return ending && ending->reason != "match_ended" ? &*ending : nullptr;
}

double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

}  // namespace

void CorrectionHistogram::add(float distance) {
  ++counts_[std::llround(std::ceil(distance * correction_steps))];
  ++total_;
}

double CorrectionHistogram::percentile(double percent) const {
  std::uint64_t seen = 0;
  for (const auto& [steps, count] : counts_) {
    seen += count;
    if (static_cast<double>(seen) * 100 >= percent * static_cast<double>(total_))
      return static_cast<double>(steps) / correction_steps;
  }
  return 0;
}

void Swarm::update(Seconds now) {
  for (Bot& bot : bots_) {
    bot.client.update();
    if (!bot.client.ready()) continue;
    if (!bot.joined) bot.joined = now;
    if (std::ranges::any_of(bot.client.events(), &Event::as<WorldChanged>)) bot.brain->forget_world();
    contact_events_ +=
        static_cast<std::uint64_t>(std::ranges::count_if(bot.client.events(), &Event::as<Contact>));
    for (const float distance : bot.client.corrections()) corrections_.add(distance);
    if (!bot.client.active()) continue;
    bot.played = now - *bot.joined;
    bot.stats = bot.client.stats();
    if (std::exchange(bot.last_think_tick, bot.client.tick()) != bot.client.tick())
      bot.client.set_input(bot.brain->think(bot.client));
  }
}

std::size_t Swarm::count(ClientState state) const {
  return static_cast<std::size_t>(
      std::ranges::count(bots_, state, [](const Bot& bot) { return bot.client.state(); }));
}

const Client* Swarm::first_active_client() const {
  const auto found =
      std::ranges::find_if(bots_, [](const Bot& bot) { return bot.joined && bot.client.active(); });
  return found == bots_.end() ? nullptr : &found->client;
}

SwarmStats Swarm::stats() const {
  SwarmStats all{.contact_events = contact_events_, .correction_p99 = corrections_.percentile(99)};
  LinkStats sum;
  Seconds played{};
  for (const Bot& bot : bots_) {
    if (!bot.joined) continue;
    ++all.joined;
    all.dropped += failure_of(bot.client) != nullptr ? 1U : 0U;
    ++(bot.stats.transport == Transport::udp ? all.udp : all.tcp);
    all.snapshots += bot.stats.snapshots;
    played += bot.played;
    sum.bytes_in += bot.stats.bytes_in;
    sum.predictions += bot.stats.predictions;
    sum.mispredictions += bot.stats.mispredictions;
    sum.round_trip += bot.stats.round_trip;
    sum.loss_in += bot.stats.loss_in;
  }
  all.down_bytes_per_second = ratio(static_cast<double>(sum.bytes_in), played.count());
  all.mispredicted_percent =
      ratio(100 * static_cast<double>(sum.mispredictions), static_cast<double>(sum.predictions));
  all.round_trip_ms = ratio(1000 * sum.round_trip.count(), static_cast<double>(all.joined));
  all.loss_percent = ratio(100 * sum.loss_in, static_cast<double>(all.joined));
  return all;
}

std::map<std::string, int> Swarm::failures() const {
  std::map<std::string, int> counts;
  for (const Bot& bot : bots_) {
    if (const Ending* failure = failure_of(bot.client))
      ++counts[failure->text + " (" + failure->reason + ")"];
    if (bot.client.state() == ClientState::joining) ++counts["the join had not finished"];
  }
  return counts;
}

}  // namespace tilewire::bot
