#include "script/script_mode.hpp"

#include <fmt/core.h>

#include "lua/geometry.hpp"
#include "script/game_table.hpp"
#include "script/joints.hpp"
#include "script/libraries.hpp"
#include "script/records.hpp"

namespace tilewire::lua {
namespace {

bool is_false(const Argument& value) { return value.type() == LUA_TBOOLEAN && !value.flag(); }

}  // namespace

ScriptMode::ScriptMode(std::shared_ptr<const content::Game> game, Match& match,
                       std::function<void(const std::string&)> print)
    : runtime_(std::make_shared<Runtime>(std::move(game), match, std::move(print))) {}

void ScriptMode::load(std::shared_ptr<const content::Game> game,
                      const std::vector<content::ConfigNode>& rules) {
  runtime_->use_game(std::move(game));
  const auto run_top_level = [&](Call call) {
    const std::string& name = runtime_->game().mode;
    const content::LuaFile& file = runtime_->game().lua_files.at(name);
    run_file(call, name, file);
    const GameTable table(call[-1], {name, file.source});
    table.check_handlers();
    table.push_rules(rules);
    runtime_->keep(call, Kept::rules);
    lua_pushvalue(call.lua, table.index());
    runtime_->keep(call, Kept::handlers);
  };
  runtime_->set_up([&] { runtime_->enter(run_top_level); });
}

bool ScriptMode::has_files_of(const content::Game& game) const {
  return runtime_->game().lua_files == game.lua_files;
}

std::vector<std::string> ScriptMode::loaded_files() {
  std::vector<std::string> names;
  runtime_->enter([&](Call call) {
    runtime_->push_kept(call, Kept::modules);
    names = text_keys(call.lua, -1, all_keys);
  });
  names.insert(names.begin(), runtime_->game().mode);
  return names;
}

std::optional<std::string> ScriptMode::saved_json(std::int64_t table) { return runtime_->saved_json(table); }

void ScriptMode::forget_saved(std::int64_t table) { runtime_->forget_saved(table); }

template <class Read, class... Arguments>
void ScriptMode::ask_handler(const char* name, Read read, const Arguments&... arguments) {
  runtime_->enter([&](Call call) {
    runtime_->push_kept(call, Kept::handlers);
    if (lua_getfield(call.lua, -1, name) == LUA_TNIL) return;
    lua_pushvalue(call.lua, -1);
    runtime_->push_kept(call, Kept::match);
    (push(call, arguments), ...);
    lua_call(call.lua, 1 + sizeof...(arguments), 1);
    const Argument handler = call[-2];
    try {
      read(call[-1]);
    } catch (const Error& failure) {
      throw Error(fmt::format("{}: in what {} has returned: {}",
                              place_of_function(handler).value_or(runtime_->game().mode), name,
                              failure.what()));
    }
  });
}

template <class... Arguments>
void ScriptMode::call_handler(const char* name, const Arguments&... arguments) {
  ask_handler(name, [](const Argument& /*result*/) {}, arguments...);
}

void ScriptMode::on_reload() { call_handler("on_reload"); }
void ScriptMode::on_start(Match& /*match*/) {
  runtime_->set_up([&] { call_handler("on_start"); });
}
void ScriptMode::on_tick(Match& /*match*/) { call_handler("on_tick"); }
void ScriptMode::on_time_up(Match& /*match*/) { call_handler("on_time_up"); }
void ScriptMode::on_join(Match& /*match*/, const Player& player) { call_handler("on_join", player); }
void ScriptMode::on_spawn(Match& /*match*/, const Body& body) { call_handler("on_spawn", body); }
void ScriptMode::on_leave(Match& /*match*/, const Player& player) { call_handler("on_leave", player); }
void ScriptMode::on_message(Match& /*match*/, const Player& player, const Message& message) {
  call_handler("on_message", player, message);
}
void ScriptMode::on_contact_begin(Match& /*match*/, const Contact& contact) {
  call_handler("on_contact_begin", contact);
}
void ScriptMode::on_contact_update(Match& /*match*/, const Contact& contact) {
  call_handler("on_contact_update", contact);
}
void ScriptMode::on_contact_end(Match& /*match*/, const Contact& contact) {
  call_handler("on_contact_end", contact);
}
void ScriptMode::on_ray(Match& /*match*/, const RayShot& shot) { call_handler("on_ray", shot); }
void ScriptMode::on_joint_break(Match& /*match*/, const JointView& joint) {
  call_handler("on_joint_break", joint);
}
void ScriptMode::on_remove(Match& /*match*/, const Body& body, Removal why) {
  call_handler("on_remove", body, why);
}
void ScriptMode::on_map_unload(Match& /*match*/, const std::string& next) {
  call_handler("on_map_unload", next);
}
void ScriptMode::on_map_load(Match& /*match*/) { call_handler("on_map_load"); }
void ScriptMode::on_admin_message(Match& /*match*/, const Message& message) {
  call_handler("on_admin_message", message);
}

bool ScriptMode::on_crushed(Match& /*match*/, const Body& body) {
  bool removes = true;
  ask_handler("on_crushed", [&](const Argument& result) { removes = !is_false(result); }, body);
  return removes;
}

std::optional<std::string> ScriptMode::on_join_request(Match& /*match*/, const JoinRequest& request) {
  std::optional<std::string> reason;
  const auto read = [&](const Argument& result) {
    if (is_false(result)) reason = "the game does not let you join now";
    if (!result.is_nil() && result.type() != LUA_TBOOLEAN) reason = result.text();
  };
  ask_handler("on_join_request", read, request);
  return reason;
}

std::optional<Input> ScriptMode::on_think(Match& match, const Player& player) {
  std::optional<Input> input;
  // `return match:way_to(...)` gives nil if there is no way, and the bot should then stand still.
  const auto read = [&](const Argument& result) {
    input = result.is_nil() ? Input{} : to_input(result, match.level().buttons());
  };
  ask_handler("on_think", read, player);
  return input;
}

std::optional<std::string> ScriptMode::on_chat(Match& /*match*/, const Player& player, const ChatLine& line) {
  std::optional<std::string> text = line.text;
  const auto read = [&](const Argument& result) {
    if (is_false(result)) text.reset();
    if (!result.is_nil() && result.type() != LUA_TBOOLEAN) text = result.text();
  };
  ask_handler("on_chat", read, player, line.text, line.to_team);
  return text;
}

}  // namespace tilewire::lua
