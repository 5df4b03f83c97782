#include "c/handle.hpp"

#include "c/convert.hpp"

namespace tilewire::c_api {

static_assert(TW_STATE_ENDED == number(ClientState::ended) && TW_TRANSPORT_TCP == number(Transport::tcp));

void Handle::require_unused() const {
  if (!std::holds_alternative<std::monostate>(source_))
    throw Failure(TW_ERROR_STATE, "this handle is already in use, so create another");
}

void Handle::start(Replay replay) {
  source_.emplace<Replay>(std::move(replay));
  notice_world();
}

Client& Handle::client() {
  if (auto* connected = std::get_if<Client>(&source_)) return *connected;
  throw Failure(TW_ERROR_STATE, "this call needs a handle on which tw_connect has succeeded");
}

Replay& Handle::replay() {
  if (auto* opened = std::get_if<Replay>(&source_)) return *opened;
  throw Failure(TW_ERROR_STATE, "this call needs a handle on which tw_open_replay has succeeded");
}

const MatchView& Handle::match_view() const {
  if (const auto* connected = std::get_if<Client>(&source_)) return *connected;
  if (const auto* opened = std::get_if<Replay>(&source_)) return *opened;
  throw Failure(TW_ERROR_STATE, "call tw_connect or tw_open_replay first");
}

void Handle::forget_frame() {
  // A change of world is reported until the caller has seen it. A recording has one before its first update.
  if (view_) world_is_new_ = false;
  view_.reset();
  contacts_.reset();
  joints_.reset();
  bodies_by_key_.clear();
  frame_memory_.clear();
  for (Arena& arena : query_memory_) arena.clear();
}

void Handle::notice_world() {
  const std::span<const Event> events = match_view().events();
  const bool changed = !events.empty() && events.front().as<WorldChanged>() != nullptr;
  if ((art_ && !changed) || !match_view().ready()) return;
  level_info_.reset();
  art_info_.reset();
  world_memory_.clear();
  art_.emplace(match_view());
  world_is_new_ = true;
}

const tw_view& Handle::view() {
  if (!view_) view_ = to_c(frame_memory_, match_view(), art_ ? &*art_ : nullptr, world_is_new_);
  return *view_;
}

tw_array Handle::contacts() {
  if (!contacts_) {
    contacts_ = frame_memory_.array(match_view().contacts(),
                                    [&](const Contact& contact) { return to_c(frame_memory_, contact); });
  }
  return *contacts_;
}

tw_array Handle::joints() {
  if (!joints_)
    joints_ = frame_memory_.array(match_view().joints(), [](const JointView& joint) { return to_c(joint); });
  return *joints_;
}

const tw_connection& Handle::connection() {
  const Client& source = client();
  const LinkStats stats = source.stats();
  stats_ = {.transport = static_cast<tw_transport>(stats.transport),
            .round_trip = stats.round_trip.count(),
            .jitter = stats.jitter.count(),
            .loss_in = stats.loss_in,
            .loss_out = stats.loss_out,
            .lead = stats.lead.count(),
            .delay = stats.delay.count(),
            .bytes_in = stats.bytes_in,
            .bytes_out = stats.bytes_out,
            .snapshots = stats.snapshots,
            .predictions = stats.predictions,
            .mispredictions = stats.mispredictions,
            .waiting_bodies = stats.waiting_bodies};
  const std::optional<Ending>& ending = source.ending();
  const std::span<const float> corrections = source.corrections();
  return connection_ = {.state = static_cast<tw_state>(source.state()),
                        .ending_reason = ending ? borrowed(ending->reason) : tw_string{"", 0},
                        .ending_text = ending ? borrowed(ending->text) : tw_string{"", 0},
                        .match = borrowed(source.match()),
                        .own_player_id = number(source.own_player_id()),
                        .tick = number(source.tick()),
                        .stats = &stats_,
                        .corrections = {corrections.data(), static_cast<std::uint32_t>(corrections.size()),
                                        sizeof(float)},
                        .load_progress = source.load_progress(),
                        .game_error = borrowed(source.game_error()),
                        .paused = source.paused()};
}

const tw_playback& Handle::playback() {
  const Replay& source = replay();
  return playback_ = {borrowed(source.match()), source.position().count(), source.duration().count(),
                      source.complete()};
}

const tw_level& Handle::level_info() {
  if (level_info_) return *level_info_;
  const Level source = level();
  return level_info_.emplace(tw_level{
      .tick_rate = source.tick_rate(),
      .gravity = to_c(source.gravity()),
      .bounds = to_c(source.bounds()),
      .teams = world_memory_.array(source.teams(),
                                   [&](Team team) { return world_memory_.string(source.name(team)); }),
      .buttons = strings_to_c(world_memory_, source.buttons()),
      .player_teams =
          world_memory_.array(source.player_teams(), [](Team team) { return std::uint32_t{number(team)}; }),
      .has_chat = source.has_chat()});
}

const tw_art& Handle::art_info() {
  if (!art_info_) art_info_ = to_c(world_memory_, art());
  return *art_info_;
}

void Handle::require_world() const {
  if (!art_) throw Failure(TW_ERROR_STATE, "there is no world yet: wait until the view is ready");
}

const Art& Handle::art() const {
  require_world();
  return *art_;
}

Level Handle::level() const {
  require_world();
  return match_view().level();
}

const BodyView& Handle::body(std::uint64_t key) {
  if (bodies_by_key_.empty()) {
    for (const BodyView& each : match_view().bodies()) bodies_by_key_.emplace(each.key, &each);
  }
  const auto found = bodies_by_key_.find(key);
  if (found == bodies_by_key_.end()) throw Error("no body of this frame has the key " + std::to_string(key));
  return *found->second;
}

Arena& Handle::begin_query(Query query) {
  Arena& arena = query_memory_.at(static_cast<std::size_t>(query));
  arena.clear();
  return arena;
}

tw_result Handle::fail() noexcept {
  const auto keep = [this](const char* message) {
    error_[std::string_view(message).copy(error_.data(), max_error_bytes)] = '\0';
  };
  try {
    throw;
  } catch (const Failure& failure) {
    keep(failure.what());
    return failure.result();
  } catch (const Error& failure) {
    keep(failure.what());
    return TW_ERROR_ARGUMENT;
  } catch (const std::bad_alloc&) {
    keep("there is not enough memory");
  } catch (const std::exception& failure) {
    keep(failure.what());
  }
  return TW_ERROR_INTERNAL;
}

}  // namespace tilewire::c_api
