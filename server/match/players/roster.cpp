#include "match/players/roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace tilewire::match {
namespace {

/// After so many, a player may send one line a second.
constexpr int chat_lines_at_once = 5;

template <class Seats>
auto& seat_in(Seats& seats, PlayerId id) {
  const auto found = seats.find(id);
  if (found == seats.end()) throw Error(fmt::format("player {} has left: ask `exists` first", number(id)));
  return found->second;
}

}  // namespace

Team same_team(Team team, const sim::WorldDef& from, const sim::WorldDef& to) {
  if (team == Team::none) return team;
  const std::optional<std::size_t> index = sim::index_of(to.teams, from.teams[number(team) - 1U]);
  return index ? static_cast<Team>(*index + 1) : Team::none;
}

std::optional<sim::KindIndex> same_kind(std::optional<sim::KindIndex> kind, const sim::WorldDef& from,
                                        const sim::WorldDef& to) {
  if (!kind) return kind;
  const auto found = std::ranges::find(to.kinds, from.kinds[*kind].name, &sim::Kind::name);
  if (found == to.kinds.end()) return std::nullopt;
  return static_cast<sim::KindIndex>(found - to.kinds.begin());
}

const Seat& Roster::at(PlayerId id) const { return seat_in(seats_, id); }

Seat& Roster::seat(PlayerId id) { return seat_in(seats_, id); }

const Seat* Roster::find(PlayerId id) const {
  const auto found = seats_.find(id);
  return found != seats_.end() ? &found->second : nullptr;
}

const Seat& Roster::add(PlayerJoin join) {
  const PlayerId id{++last_id_};
  const PlayerInfo info{id, join.name.empty() ? fmt::format("player {}", number(id)) : std::move(join.name),
                        join.team != Team::none ? join.team : smallest_team(), 0, join.bot};
  if (join.bot) ++bot_count_;
  return seats_[id] = {.info = info,
                       .account = std::move(join.account),
                       .data = std::move(join.data),
                       .kind = join.kind,
                       .sent_info = info,
                       .identity = std::move(join.identity)};
}

void Roster::remove(PlayerId id) {
  if (at(id).info.bot) --bot_count_;
  seats_.erase(id);
}

bool Roster::take_chat_line(PlayerId id, Tick now, int tick_rate) {
  Tick& clock = seat(id).chat_clock;
  if (clock - now > std::int64_t{chat_lines_at_once - 1} * tick_rate) return false;
  clock = std::max(clock, now) + tick_rate;
  return true;
}

void Roster::clear_scores() {
  for (auto& [id, each] : seats_) info_to_change(each).score = 0;
}

void Roster::leave_world() {
  for (auto& [id, each] : seats_) {
    each.body = BodyId::none;
    each.input = {};
    each.respawn.reset();
  }
}

void Roster::move_to_game(const content::Game& from, const content::Game& to) {
  player_teams_ = to.def().player_teams();
  const auto can_choose = [](const content::Game& game, std::optional<sim::KindIndex> kind) {
    return kind && std::ranges::find(game.player_kinds, *kind) != game.player_kinds.end();
  };
  for (auto& [id, each] : seats_) {
    info_to_change(each).team = same_team(each.info.team, from.def(), to.def());
    const bool was_choice = can_choose(from, each.kind);
    each.kind = same_kind(each.kind, from.def(), to.def());
    if (was_choice && !can_choose(to, each.kind)) each.kind.reset();
  }
  for (auto& [id, each] : seats_) {
    if (each.info.team == Team::none) each.info.team = smallest_team();
  }
}

void Roster::forget_welcomes() {
  for (auto& [id, each] : seats_) each.welcomed = false;
}

std::vector<PlayerInfo> Roster::take_changes() {
  std::vector<PlayerInfo> changed;
  if (!std::exchange(may_have_changes_, false)) return changed;
  for (auto& [id, each] : seats_) {
    if (each.sent_info != each.info) changed.push_back(each.sent_info = each.info);
  }
  return changed;
}

Team Roster::smallest_team() const {
  if (player_teams_.empty()) return Team::none;
  std::array<std::size_t, sim::max_teams + 1> sizes{};
  for (const auto& [id, each] : seats_) ++sizes.at(number(each.info.team));
  return std::ranges::min(player_teams_, {}, [&](Team team) { return sizes.at(number(team)); });
}

}  // namespace tilewire::match
