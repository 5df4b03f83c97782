#include <cstdio>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/script.hpp"
#include "content/io/files.hpp"
#include "host/telemetry/reports.hpp"
#include "text.hpp"

namespace tilewire::cli {
namespace {

using host::Json;

class Printer {
 public:
  Printer(const sim::WorldDef& def, const Script& script) : def_(&def), script_(&script) {}

  void use_world(const sim::WorldDef& def) { def_ = &def; }

  void contact(Tick tick, const sim::ContactEvent& event) const {
    constexpr std::array phases{"begin", "update", "end"};
    const sim::Touch& touch = event.touch;
    print({{"tick", number(tick)},
           {"event", phases.at(number(event.phase))},
           {"a", party_json(touch.a, {})},
           {"b", party_json(touch.b, touch.cells)},
           {"solid", touch.solid},
           {"point", host::vector_json(touch.point)},
           {"normal", host::vector_json(touch.normal)},
           {"impulse", host::float_json(touch.impulse)}});
  }

  void game_event(const net::GameEvent& game_event) const {
    Json line{{"tick", number(game_event.tick)}};
    if (const auto* ray = std::get_if<net::RayEvent>(&game_event.content)) {
      line.update({{"event", "ray"},
                   {"shooter", party_json(ray->shooter, {})},
                   {"from", host::vector_json(ray->from)},
                   {"to", host::vector_json(ray->to)},
                   {"hit", ray->hit ? party_json(*ray->hit, ray->cells) : Json()}});
    } else if (const auto* message = std::get_if<Message>(&game_event.content)) {
      line.update({{"event", "message"}, {"name", message->name}, {"data", message->data}});
    } else if (const auto* entry = std::get_if<net::PlayerEvent>(&game_event.content)) {
      line.update({{"event", "player"},
                   {"name", entry->player.name},
                   {"score", entry->player.score},
                   {"left", entry->left}});
    } else if (const auto* status = std::get_if<Status>(&game_event.content)) {
      line.update({{"event", "status"},
                   {"phase", host::name_of(status->phase)},
                   {"round", status->round},
                   {"scores", status->scores}});
    }
    if (line.size() > 1) print(line);
  }

  static void removal(Tick tick, BodyId id, Removal why) {
    constexpr std::array reasons{"by_mode", "touched", "expired", "left_map", "crushed"};
    print(
        {{"tick", number(tick)}, {"event", "removed"}, {"id", number(id)}, {"why", reasons.at(number(why))}});
  }

  void states(const sim::ServerWorld& world) const {
    for (const auto& body : world.store().bodies()) {
      Json line{{"tick", number(world.tick())}, {"event", "state"}};
      line.update(party_json(sim::Identity::of(body->properties), {}));
      line.update({{"position", host::vector_json(body->motion.position)},
                   {"velocity", host::vector_json(body->motion.velocity)},
                   {"angle", host::float_json(std::remainder(body->motion.angle, 360.0F))}});
      if (!body->properties.values.empty()) line["values"] = host::values_json(body->properties.values);
      print(line);
    }
  }

 private:
  Json party_json(const sim::Identity& identity, const std::vector<Cell>& cells) const {
    Json members = Json::object();
    if (identity.id != BodyId::none) members["id"] = number(identity.id);
    members["kind"] = identity.party(*def_).kind();
    if (identity.part > 0) members["part"] = identity.party(*def_).part();
    if (identity.tag) members["tag"] = *identity.tag;
    if (identity.player != PlayerId::none) members["player"] = script_->number_of(identity.player);
    if (identity.owner != PlayerId::none) members["owner"] = script_->number_of(identity.owner);
    if (identity.team != Team::none) members["team"] = host::team_json(identity.team, *def_);
    if (identity.tile_class == sim::no_class) return members;
    Json& list = members["cells"] = Json::array();
    for (const Cell cell : cells) list.push_back(Json::array({cell.x, cell.y}));
    return members;
  }

  static void print(const Json& line) { std::puts(host::json_text(line).c_str()); }

  const sim::WorldDef* def_;
  const Script* script_;
};

/// It is not an `Error`, because the input of the command was good.
std::runtime_error mode_failure(const Error& failure) {
  return std::runtime_error(std::string("the mode has failed: ") + failure.what());
}

}  // namespace

void simulate(const SimOptions& options, const Registry& registry) {
  const LoadedGame loaded = load(options.game, registry);
  Script script(options.script.empty() ? "" : content::read_text(options.script), options.script,
                *loaded.game);
  Printer printer(loaded.game->def(), script);
  match::MatchState::Observer observer;
  observer.on_event = [&](const match::AddressedEvent& addressed) {
    if (const auto* event = std::get_if<sim::ContactEvent>(&addressed.event.content))
      printer.contact(addressed.event.tick, *event);
    if (options.all_events) printer.game_event(addressed.event);
  };
  Tick now{};
  if (options.all_events)
    observer.on_removal = [&](BodyId id, Removal why) { Printer::removal(now, id, why); };
  observer.on_result = [&](const match::RoundResult& result) {
    std::fprintf(stderr, "%s\n", host::json_text(host::result_json(result)).c_str());
  };
  observer.on_leave_world = [&](const content::Game& next) { printer.use_world(next.def()); };
  observer.on_print = [](const std::string& line) {
    std::fprintf(stderr, "%s\n", text::printable_lines(line).c_str());
  };

  match::MatchState state({loaded.game, loaded.mode, {}, "sim", options.seed}, observer);
  for (std::int64_t tick = 1; tick <= options.ticks; ++tick) {
    now = Tick{tick};
    try {
      script.run(state);
    } catch (const sim::ScriptError& failure) {
      throw mode_failure(failure);
    }
    try {
      state.tick();
    } catch (const Error& failure) {
      throw mode_failure(failure);
    }
    if (state.rounds().finished()) break;
    if (options.trace && tick < options.ticks) printer.states(state.world());
  }
  printer.states(state.world());
}

}  // namespace tilewire::cli
