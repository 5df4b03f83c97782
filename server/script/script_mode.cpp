#include "script/script_mode.hpp"

#include "script/game_table.hpp"
#include "script/joints.hpp"
#include "script/libraries.hpp"
#include "script/records.hpp"

namespace tilewire::lua {

ScriptMode::ScriptMode(std::shared_ptr<const content::Game> game, Match& match,
                       std::function<void(const std::string&)> print)
    : runtime_(std::make_shared<Runtime>(std::move(game), match, std::move(print))) {}

void ScriptMode::load(std::shared_ptr<const content::Game> game,
                      const std::vector<content::ConfigNode>& rules) {
  runtime_->use_game(std::move(game));
  runtime_->enter([&](Call call) {
    const std::string& name = runtime_->game().mode;
    const content::LuaFile& file = runtime_->game().lua_files.at(name);
    run_file(call, name, file);
    const GameTable table(call[-1], {name, file.source});
    table.check_handlers();
    table.push_rules(rules);
    runtime_->keep(call, Kept::rules);
    lua_pushvalue(call.lua, table.index());
    runtime_->keep(call, Kept::handlers);
  });
}

bool ScriptMode::has_files_of(const content::Game& game) const {
  return runtime_->game().lua_files == game.lua_files;
}

std::vector<std::string> ScriptMode::loaded_files() {
  std::vector<std::string> names;
  runtime_->enter([&](Call call) {
    runtime_->push_kept(call, Kept::modules);
    names = text_keys(call.lua, -1);
  });
  names.insert(names.begin(), runtime_->game().mode);
  return names;
}

template <class... Arguments>
bool ScriptMode::call_handler(const char* name, const Arguments&... arguments) {
  bool returned_false = false;
  runtime_->enter([&](Call call) {
    runtime_->push_kept(call, Kept::handlers);
    if (lua_getfield(call.lua, -1, name) == LUA_TNIL) return;
    runtime_->push_kept(call, Kept::match);
    (push(call, arguments), ...);
    lua_call(call.lua, 1 + sizeof...(arguments), 1);
    returned_false = call[-1].type() == LUA_TBOOLEAN && !call[-1].flag();
  });
  return !returned_false;
}

void ScriptMode::on_reload() { call_handler("on_reload"); }
void ScriptMode::on_start(Match& /*match*/) { call_handler("on_start"); }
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
bool ScriptMode::on_crushed(Match& /*match*/, const Body& body) { return call_handler("on_crushed", body); }

}  // namespace tilewire::lua
