// What a `tw_client` holds, and how each function of the C API turns exceptions into results.
#pragma once

#include <array>
#include <optional>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <variant>

#include "c/arena.hpp"
#include "tilewire/art.hpp"
#include "tilewire/client.hpp"
#include "tilewire/replay.hpp"

namespace tilewire::c_api {

/// A failure with a result of its own. An `Error` becomes `TW_ERROR_ARGUMENT`.
class Failure : public std::runtime_error {
 public:
  Failure(tw_result result, const std::string& message) : std::runtime_error(message), result_(result) {}
  tw_result result() const { return result_; }

 private:
  tw_result result_;
};

/// The functions whose results have memory of their own, so that one can be called in a loop over another's.
enum class Query : std::uint8_t {
  classes,
  look,
  swing,
  tile_surface,
  scenery,
  frame,
  tiles,
  tile_shape,
  body_shape,
  body_parts,
  count
};

/// A client or a replay, with the results that were made from it. Each result is made when it is first asked
/// for. A method that needs a state which the handle is not in throws a `Failure`.
class Handle {
 public:
  /// Throws unless the handle is still unused.
  void require_unused() const;
  void start(Client client) { source_.emplace<Client>(std::move(client)); }
  void start(Replay replay);

  Client& client();
  Replay& replay();
  /// Drops the last frame's results, calls `advance`, and notes whether there is a new world.
  template <class Advance>
  void update(Advance advance) {
    forget_frame();
    advance();
    notice_world();
  }

  const tw_view& view();
  tw_array contacts();
  tw_array joints();
  const tw_connection& connection();
  const tw_playback& playback();
  const tw_level& level_info();
  const tw_art& art_info();

  Level level() const;
  const Art& art() const;
  /// Throws an `Error` if no body of this frame has the key.
  const BodyView& body(std::uint64_t key);
  /// Drops this query's last result, and returns the memory for the next.
  Arena& begin_query(Query query);

  /// Keeps the message of the exception that is being handled, and returns its result.
  tw_result fail() noexcept;
  const char* error() const { return error_.data(); }

 private:
  const MatchView& match_view() const;
  void require_world() const;
  void forget_frame();
  void notice_world();

  std::variant<std::monostate, Client, Replay> source_;
  /// It has a fixed size, so that keeping a message needs no memory. A longer message is cut.
  static constexpr std::size_t max_error_bytes = 4095;
  std::array<char, max_error_bytes + 1> error_{};

  Arena world_memory_;
  std::optional<Art> art_;
  std::optional<tw_level> level_info_;
  std::optional<tw_art> art_info_;
  bool world_is_new_ = false;

  Arena frame_memory_;
  std::optional<tw_view> view_;
  std::optional<tw_array> contacts_;
  std::optional<tw_array> joints_;
  std::unordered_map<std::uint64_t, const BodyView*> bodies_by_key_;

  std::array<Arena, static_cast<std::size_t>(Query::count)> query_memory_;
  tw_link_stats stats_{};
  tw_connection connection_{};
  tw_playback playback_{};
};

}  // namespace tilewire::c_api

struct tw_client : tilewire::c_api::Handle {};  // NOLINT(readability-identifier-naming): it is the C name

namespace tilewire::c_api {

/// Runs the body of a function of the C API. No exception leaves it.
template <class Body>
tw_result guarded(tw_client* client, Body body) noexcept {
  if (client == nullptr) return TW_ERROR_ARGUMENT;
  try {
    body(*client);
    return TW_OK;
  } catch (...) {
    return client->fail();
  }
}

/// Returns a pointer argument, or throws an `Error` with its name if it is null.
template <class Target>
Target* required(Target* pointer, const char* name) {
  if (pointer == nullptr) throw Error(std::string("the argument `") + name + "` is null");
  return pointer;
}

/// Runs a function that has one output, and stores what `make` returns there.
template <class Output, class Make>
tw_result produce(tw_client* client, Output* output, Make make) noexcept {
  return guarded(client, [&](Handle& handle) {
    if (output == nullptr) throw Error("the pointer for the result is null");
    *output = make(handle);
  });
}

}  // namespace tilewire::c_api
