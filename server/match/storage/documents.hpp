// The documents of a match's players. A script changes its table freely, so that is read back now and then.
#pragma once

#include <memory>
#include <utility>

#include "match/storage/store_service.hpp"

namespace tilewire::lua {
class ScriptMode;
}

namespace tilewire::match {

/// Where a method takes a script, that is null for a mode in C++.
class Documents {
 public:
  /// So that many large documents never fall into one tick.
  static constexpr int max_saves_per_tick = 8;

  explicit Documents(std::function<void(StoreRequest)> send) : send_(std::move(send)) {}

  /// Without `loaded`, the document is empty and is never stored. Players with the same identity share one.
  /// Call it again if another session takes over the player's seat.
  void open(PlayerId player, const std::optional<store::LoadedDocument>& loaded, lua::ScriptMode* script);
  void close(PlayerId player, lua::ScriptMode* script);

  const std::string& json(PlayerId player) const { return by_player_.at(player)->document.json; }
  void set_json(PlayerId player, std::string json);
  /// Returns the number under which the script keeps its table for this document.
  std::int64_t lend_to_script(PlayerId player);

  /// Saves the changed documents that have not been looked at for `period` ticks.
  void save_some(Tick now, int period, lua::ScriptMode* script);
  void save_all(lua::ScriptMode* script);
  /// Why a script's table could not be saved, if one could not since the last call. Its document then stays
  /// as it was.
  std::string take_error() { return std::exchange(error_, {}); }

 private:
  struct Open {
    store::Document document{};
    /// The number of the script's table, or 0.
    std::int64_t table = 0;
    bool changed = false;
    Tick next_save{};
  };

  void save(Open& open, lua::ScriptMode* script);
  static void forget_table(Open& open, lua::ScriptMode* script);

  std::function<void(StoreRequest)> send_;
  std::map<PlayerId, std::shared_ptr<Open>> by_player_;
  std::int64_t last_table_ = 0;
  /// False for as long as the mode has touched no document.
  bool in_use_ = false;
  std::string error_;
};

}  // namespace tilewire::match
