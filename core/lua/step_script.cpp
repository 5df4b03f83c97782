// Makes controllers and vetoes from scripts. sim/def/script.hpp declares these functions.
#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "lua/error_text.hpp"
#include "lua/geometry.hpp"
#include "lua/sandbox.hpp"
#include "lua/step_body.hpp"
#include "sim/def/names.hpp"

namespace tilewire::sim {

class StepScript {
 public:
  explicit StepScript(Script script) : script_(std::move(script)) {}

  /// The calling thread's own. The image of a sandbox holds addresses, so threads cannot share one.
  lua::Sandbox& sandbox() {
    // Its address tells the threads apart.
    thread_local char thread = 0;
    const std::scoped_lock lock(sandboxes_mutex_);
    const auto found = std::ranges::find(sandboxes_, &thread, &ThreadSandbox::first);
    if (found != sandboxes_.end()) return *found->second;
    return *sandboxes_.emplace_back(&thread, std::make_unique<lua::Sandbox>(script_, lua::step_classes()))
                .second;
  }

  /// Calls `read(Argument)` with what the script has returned. An error gets the line of the `return`.
  template <class Read>
  void inspect(Read read) {
    sandbox().call([&](lua_State* lua) {
      try {
        read(lua::Argument(lua, -1, "the script's result"));
      } catch (const Error& failure) {
        throw Error(lua::place_of_result(script_) + ": " + failure.what());
      }
    });
  }

  /// A controller's settings with their defaults, which are read once for all the kinds that name it.
  const std::vector<Settings::Entry>& defaults();

 private:
  using ThreadSandbox = std::pair<const char*, std::unique_ptr<lua::Sandbox>>;

  Script script_;
  std::mutex defaults_mutex_;
  std::optional<std::vector<Settings::Entry>> defaults_;
  std::mutex sandboxes_mutex_;
  std::vector<ThreadSandbox> sandboxes_;
};

namespace {

constexpr Settings::Range any_setting{-1e18, 1e18};
constexpr std::size_t max_script_settings = 128;
constexpr std::size_t max_declared_name_bytes = 64;

void check_declared_name(const std::string& name) {
  if (name.size() > max_declared_name_bytes)
    throw Error(fmt::format("the name \"{}\" has over {} bytes", name, max_declared_name_bytes));
}

void check_controller_table(const lua::Argument& table) {
  if (table.type() != LUA_TTABLE) table.refuse("a table with a function `drive`");
  table.allow_keys({"base", "settings", "slots", "drive"});
  if (const lua::Argument drive = table.field("drive"); drive.type() != LUA_TFUNCTION)
    drive.refuse("a function");
}

/// The keys of `settings`, with their defaults.
std::vector<Settings::Entry> declared_settings(const lua::Argument& table) {
  std::vector<Settings::Entry> entries;
  const lua::Argument settings = table.field("settings");
  if (settings.is_nil()) return entries;
  if (settings.type() != LUA_TTABLE || lua_rawlen(table.lua(), settings.index()) > 0)
    settings.refuse("a table of names with their defaults, such as { speed = 6 }");
  for (const std::string& key : lua::text_keys(table.lua(), settings.index())) {
    if (entries.size() == max_script_settings)
      throw Error(fmt::format("\"settings\" may have only {} names", max_script_settings));
    check_declared_name(key);
    const lua::Argument value = settings.field(key.c_str());
    Settings::Entry& entry = entries.emplace_back(Settings::Entry{.key = key});
    switch (value.type()) {
      case LUA_TNUMBER: entry.value = value.number(); break;
      case LUA_TBOOLEAN: entry.value = value.flag(); break;
      case LUA_TSTRING: entry.value = std::string(value.text()); break;
      default: value.refuse("a number, a string or a boolean");
    }
    lua_pop(table.lua(), 1);
  }
  return entries;
}

Slot take_slot(ControllerSetup& setup, const std::string& name, std::size_t taken) {
  constexpr std::size_t most = ControllerSetup::max_slots;
  check_declared_name(name);
  try {
    return setup.slot(name);
  } catch (const Error&) {
    throw Error(fmt::format(
        "\"slots\" may have only {} names{}", taken,
        taken < most ? fmt::format(", because \"base\" takes {} of the {}", most - taken, most) : ""));
  }
}

class ScriptController final : public Controller {
 public:
  ScriptController(std::shared_ptr<StepScript> script, std::unique_ptr<Controller> base,
                   ControllerSetup& setup, const WorldDef& def)
      : script_(std::move(script)), base_(std::move(base)), def_(&def) {
    script_->inspect([&](const lua::Argument& table) {
      check_controller_table(table);
      if (const lua::Argument slots = table.field("slots"); !slots.is_nil()) data_.slot_names = slots.words();
      for (std::size_t i = 0; i < data_.slot_names.size(); ++i) {
        if (index_of(data_.slot_names, data_.slot_names[i]) != i)
          throw Error(fmt::format("\"slots\" has \"{}\" twice", data_.slot_names[i]));
        data_.slots.push_back(take_slot(setup, data_.slot_names[i], i));
      }
    });
    data_.defaults = &script_->defaults();
    for (const Settings::Entry& usual : *data_.defaults) {
      Settings::Entry entry = usual;
      auto& [key, value, place] = entry;
      if (auto* amount = std::get_if<double>(&value)) *amount = setup.number(key, *amount, any_setting);
      if (auto* flag = std::get_if<bool>(&value)) *flag = setup.flag(key, *flag);
      if (auto* text = std::get_if<std::string>(&value)) *text = setup.text(key, *text);
      if (value != usual.value) data_.settings.push_back(std::move(entry));
    }
  }

  void drive(DrivenBody& body) const override {
    if (base_) base_->drive(body);
    script_->sandbox().call([&](lua_State* lua) {
      lua_getfield(lua, -1, "drive");
      lua::push_driven_body({lua}, body, data_, *def_);
      lua_call(lua, 1, 0);
    });
  }

 private:
  std::shared_ptr<StepScript> script_;
  std::unique_ptr<Controller> base_;
  const WorldDef* def_;
  lua::ControllerData data_;
};

}  // namespace

const std::vector<Settings::Entry>& StepScript::defaults() {
  const std::scoped_lock lock(defaults_mutex_);
  if (!defaults_) inspect([&](const lua::Argument& table) { defaults_ = declared_settings(table); });
  return *defaults_;
}

std::shared_ptr<StepScript> load_script(const Script& script) {
  auto loaded = std::make_shared<StepScript>(script);
  loaded->sandbox();
  return loaded;
}

std::string base_of(StepScript& script) {
  std::string base;
  script.inspect([&](const lua::Argument& table) {
    check_controller_table(table);
    if (const lua::Argument name = table.field("base"); !name.is_nil())
      base = name.choice("base", {"top-down", "platformer"}) == 0 ? "top-down" : "platformer";
  });
  return base;
}

std::unique_ptr<Controller> script_controller(std::shared_ptr<StepScript> script,
                                              std::unique_ptr<Controller> base, ControllerSetup& setup,
                                              const WorldDef& def) {
  return std::make_unique<ScriptController>(std::move(script), std::move(base), setup, def);
}

Veto script_veto(std::shared_ptr<StepScript> script, const WorldDef& def) {
  script->inspect([](const lua::Argument& result) {
    if (result.type() != LUA_TFUNCTION) result.refuse("a function(self, other, normal)");
  });
  return [script = std::move(script), &def](const StepBody& self, const StepBody& other, Vec2 normal) {
    bool passes = false;
    script->sandbox().call([&](lua_State* lua) {
      lua::push_step_body({lua}, self, def);
      lua::push_step_body({lua}, other, def);
      lua::push({lua}, normal);
      lua_call(lua, 3, 1);
      passes = lua_toboolean(lua, -1) != 0;
    });
    return passes;
  };
}

}  // namespace tilewire::sim
