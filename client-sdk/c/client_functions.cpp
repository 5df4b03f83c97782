// The C API's functions for the handle, a connection and a recording.
#include <limits>
#include <new>

#include "c/convert.hpp"
#include "c/growable.hpp"
#include "c/handle.hpp"

namespace tilewire::c_api {
namespace {

// A caller's struct must reach to the end of these fields. Those after them have defaults.
constexpr std::size_t first_client_options_size = offsetof(tw_client_options, max_world_bytes) + 8;
constexpr std::size_t first_replay_options_size = offsetof(tw_replay_options, max_world_bytes) + 8;
constexpr std::size_t first_input_size = offsetof(tw_input, buttons) + 4;

tw_client_options default_client_options() {
  tw_client_options options{};
  options.draws = true;
  options.seed = LinkConditions().seed;
  options.max_world_bytes = default_max_world_bytes;
  return options;
}

tw_replay_options default_replay_options() {
  tw_replay_options options{};
  options.max_world_bytes = default_max_world_bytes;
  return options;
}

std::size_t clamped_size(std::uint64_t bytes) {
  return static_cast<std::size_t>(std::min<std::uint64_t>(bytes, std::numeric_limits<std::size_t>::max()));
}

Transport transport_of(const tw_client_options& options) {
  // C lets an enum hold any integer, but C++ may not read such a value as the enum.
  std::underlying_type_t<tw_transport> value = 0;
  std::memcpy(&value, &options.transport, sizeof value);
  if (static_cast<unsigned>(value) > TW_TRANSPORT_TCP) throw Error("the transport is not a tw_transport");
  return static_cast<Transport>(value);
}

ClientOptions client_options_from(const tw_client_options& given) {
  const tw_client_options from =
      read_growable(given, default_client_options(), first_client_options_size, "client_options");
  const auto text = [](const char* value) { return std::string(value != nullptr ? value : ""); };
  return {.address = from.address != nullptr ? from.address : ClientOptions().address,
          .name = text(from.name),
          .match = text(from.match),
          .team = text(from.team),
          .kind = text(from.kind),
          .token = text(from.token),
          .pin = text(from.pin),
          .ca_file = text(from.ca_file),
          .spectate = from.spectate,
          .transport = transport_of(from),
          .conditions = {Seconds(from.round_trip), Seconds(from.jitter), from.loss, from.seed},
          .cache_folder = text(from.cache_folder),
          .draws = from.draws,
          .max_world_bytes = clamped_size(from.max_world_bytes),
          .follows_world_changes = true,
          .player_key = text(from.player_key)};
}

Failure not_sent(const Client& client) {
  return {TW_ERROR_NOT_SENT, client.active() ? "too many messages are waiting" : "the session has ended"};
}

Replay open_replay(const tw_replay_options& given) {
  const tw_replay_options from =
      read_growable(given, default_replay_options(), first_replay_options_size, "replay_options");
  if ((from.file == nullptr) == (from.bytes == nullptr))
    throw Error("a replay needs either `file` or `bytes`, and not both");
  const ReplayOptions options{.max_world_bytes = clamped_size(from.max_world_bytes),
                              .follows_world_changes = true};
  if (from.file != nullptr) return Replay::open(from.file, options);
  return Replay::from_bytes({static_cast<const char*>(from.bytes), clamped_size(from.byte_count)}, options);
}

}  // namespace

// A function with C linkage is the same function in every namespace.
extern "C" {

const char* tw_version() { return TILEWIRE_VERSION; }
tw_client* tw_create() { return new (std::nothrow) tw_client(); }
void tw_destroy(tw_client* client) { delete client; }
const char* tw_error(const tw_client* client) {
  return client != nullptr ? client->error() : "the handle is null";
}

void tw_default_client_options(tw_client_options* options, size_t size) {
  write_defaults(options, size, default_client_options());
}
void tw_default_input(tw_input* input, size_t size) { write_defaults(input, size, tw_input{}); }
void tw_default_replay_options(tw_replay_options* options, size_t size) {
  write_defaults(options, size, default_replay_options());
}

tw_result tw_connect(tw_client* client, const tw_client_options* options) {
  return guarded(client, [&](Handle& handle) {
    handle.require_unused();
    handle.start(Client::connect(client_options_from(*required(options, "options"))));
  });
}

tw_result tw_set_input(tw_client* client, const tw_input* input) {
  return guarded(client, [&](Handle& handle) {
    const tw_input given = read_growable(*required(input, "input"), tw_input{}, first_input_size, "input");
    handle.client().set_input({from_c(given.move), from_c(given.aim), given.buttons});
  });
}

tw_result tw_update(tw_client* client) {
  return guarded(client, [](Handle& handle) {
    Client& source = handle.client();
    handle.update([&] { source.update(); });
  });
}

tw_result tw_send(tw_client* client, const char* name, const void* data, size_t size) {
  return guarded(client, [&](Handle& handle) {
    Message message{required(name, "name")};
    if (size > 0) message.data.assign(static_cast<const char*>(required(data, "data")), size);
    if (!handle.client().send(message)) throw not_sent(handle.client());
  });
}

tw_result tw_chat(tw_client* client, const char* text, bool to_team) {
  static_assert(TW_MAX_CHAT_BYTES == ChatLine::max_bytes);
  return guarded(client, [&](Handle& handle) {
    Client& source = handle.client();
    if (source.chat(required(text, "text"), to_team)) return;
    if (source.active() && (source.own_player_id() == PlayerId::none || !source.level().has_chat()))
      throw Failure(TW_ERROR_NOT_SENT, "only a player in a game with `chat = true` can chat");
    throw not_sent(source);
  });
}

tw_result tw_leave(tw_client* client) {
  return guarded(client, [](Handle& handle) { handle.client().leave(); });
}

tw_result tw_get_connection(tw_client* client, const tw_connection** connection) {
  return produce(client, connection, [](Handle& handle) { return &handle.connection(); });
}

tw_result tw_open_replay(tw_client* client, const tw_replay_options* options) {
  return guarded(client, [&](Handle& handle) {
    handle.require_unused();
    handle.start(open_replay(*required(options, "options")));
  });
}

tw_result tw_replay_update(tw_client* client, double elapsed) {
  return guarded(client, [&](Handle& handle) {
    Replay& source = handle.replay();
    handle.update([&] { source.update(Seconds(elapsed)); });
  });
}

tw_result tw_replay_seek(tw_client* client, double position) {
  return guarded(client, [&](Handle& handle) {
    Replay& source = handle.replay();
    handle.update([&] { source.seek(Seconds(position)); });
  });
}

tw_result tw_get_playback(tw_client* client, const tw_playback** playback) {
  return produce(client, playback, [](Handle& handle) { return &handle.playback(); });
}

}  // extern "C"
}  // namespace tilewire::c_api
