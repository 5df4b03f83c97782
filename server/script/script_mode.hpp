// A mode whose handlers are the functions of a Lua script.
#pragma once

#include <memory>
#include <vector>

#include "content/game.hpp"
#include "tilewire/mode.hpp"

namespace tilewire::lua {

class Runtime;

/// Every method throws a `ScriptError` if the script fails. After that, only `load` runs it again.
class ScriptMode final : public Mode {
 public:
  /// It has no handlers until `load`. `print` gets the lines that the script prints.
  ScriptMode(std::shared_ptr<const content::Game> game, Match& match,
             std::function<void(const std::string&)> print);

  /// Runs the top level of the game's script, and takes its handlers in place of the earlier ones. `rules`
  /// are the entries of `[rules]`. Timers, globals and `match.state` stay.
  void load(std::shared_ptr<const content::Game> game, const std::vector<content::ConfigNode>& rules);
  Runtime& runtime() { return *runtime_; }
  /// Whether this game's Lua files are those that were last loaded.
  bool has_files_of(const content::Game& game) const;
  /// The script, and the files that it has required so far.
  std::vector<std::string> loaded_files();
  /// See the same methods of `Runtime`.
  std::optional<std::string> saved_json(std::int64_t table);
  void forget_saved(std::int64_t table);

  /// Called in place of `on_start` when only the rules have been reloaded.
  void on_reload();

  void on_start(Match& match) override;
  void on_tick(Match& match) override;
  void on_time_up(Match& match) override;
  void on_join(Match& match, const Player& player) override;
  void on_spawn(Match& match, const Body& body) override;
  void on_leave(Match& match, const Player& player) override;
  void on_message(Match& match, const Player& player, const Message& message) override;
  void on_contact_begin(Match& match, const Contact& contact) override;
  void on_contact_update(Match& match, const Contact& contact) override;
  void on_contact_end(Match& match, const Contact& contact) override;
  void on_ray(Match& match, const RayShot& shot) override;
  void on_joint_break(Match& match, const JointView& joint) override;
  void on_remove(Match& match, const Body& body, Removal why) override;
  bool on_crushed(Match& match, const Body& body) override;
  void on_map_unload(Match& match, const std::string& next) override;
  void on_map_load(Match& match) override;
  std::optional<std::string> on_join_request(Match& match, const JoinRequest& request) override;
  std::optional<Input> on_think(Match& match, const Player& player) override;
  std::optional<std::string> on_chat(Match& match, const Player& player, const ChatLine& line) override;
  void on_admin_message(Match& match, const Message& message) override;

 private:
  /// Calls a handler, if the script has it, and then `read` with what it has returned.
  template <class Read, class... Arguments>
  void ask_handler(const char* name, Read read, const Arguments&... arguments);
  /// Calls a handler whose result does not count.
  template <class... Arguments>
  void call_handler(const char* name, const Arguments&... arguments);

  std::shared_ptr<Runtime> runtime_;
};

}  // namespace tilewire::lua
