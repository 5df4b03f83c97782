#include <cstdio>

#include "cli/commands.hpp"
#include "cli/script.hpp"
#include "content/files.hpp"
#include "host/reports.hpp"

namespace tilewire::cli {
namespace {

using host::Json;

class Printer {
 public:
  Printer(const sim::WorldDef& def, const Script& script) : def_(&def), script_(&script) {}

  void contact(Tick tick, const sim::ContactEvent& event) const {
    constexpr std::array phases{"begin", "update", "end"};
    const sim::Touch& touch = event.touch;
    print({{"tick", number(tick)},
           {"event", phases.at(number(event.phase))},
           {"a", Json::object(party(touch.a, {}))},
           {"b", Json::object(party(touch.b, touch.cells))},
           {"solid", touch.solid},
           {"point", touch.point},
           {"normal", touch.normal},
           {"impulse", touch.impulse}});
  }

  void states(const sim::World& world) const {
    for (const auto& body : world.stage().bodies()) {
      Json::Members line{{"tick", number(world.tick())}, {"event", "state"}};
      for (auto& member : party(sim::Identity::of(body->facts), {})) line.push_back(std::move(member));
      line.insert(line.end(), {{"position", body->motion.position},
                               {"velocity", body->motion.velocity},
                               {"angle", std::remainder(body->motion.angle, 360.0F)}});
      if (!body->facts.values.empty()) line.emplace_back("values", Json::of(body->facts.values));
      print(line);
    }
  }

 private:
  Json::Members party(const sim::Identity& identity, const std::vector<Cell>& cells) const {
    Json::Members members;
    if (identity.id != BodyId::none) members.emplace_back("id", number(identity.id));
    members.emplace_back("kind", identity.party(*def_).kind());
    if (identity.tag) members.emplace_back("tag", *identity.tag);
    if (identity.player != PlayerId::none)
      members.emplace_back("player", script_->number_of(identity.player));
    if (identity.owner != PlayerId::none) members.emplace_back("owner", script_->number_of(identity.owner));
    if (identity.team != Team::none) members.emplace_back("team", host::team_json(identity.team, *def_));
    if (identity.tile_class == sim::no_class) return members;
    std::vector<Json> list;
    list.reserve(cells.size());
    for (const Cell cell : cells) list.push_back(Json::list({cell.x, cell.y}));
    members.emplace_back("cells", Json::list(list));
    return members;
  }

  static void print(const Json::Members& line) { std::puts(Json::object(line).text().c_str()); }

  const sim::WorldDef* def_;
  const Script* script_;
};

}  // namespace

void simulate(const SimOptions& options, const Registry& registry) {
  const LoadedGame loaded = load(options.game, registry);
  Script script(options.script.empty() ? "" : content::read_text(options.script), options.script,
                *loaded.game);
  const Printer printer(loaded.game->def(), script);
  match::Play::Observer observer;
  observer.notice = [&](const match::Notice& notice) {
    if (const auto* event = std::get_if<sim::ContactEvent>(&notice.news.content))
      printer.contact(notice.news.tick, *event);
  };
  observer.result = [&](const match::RoundResult& result) {
    std::fprintf(stderr, "%s\n", host::result_json(result, loaded.game->def()).text().c_str());
  };

  match::Play play({loaded.game, loaded.mode, {}, "sim", options.seed}, observer);
  for (std::int64_t tick = 1; tick <= options.ticks; ++tick) {
    script.run(play);
    try {
      play.tick();
    } catch (const Error& failure) {
      throw std::runtime_error(std::string("the mode has failed: ") + failure.what());
    }
    if (play.rounds().finished()) break;
    if (options.trace && tick < options.ticks) printer.states(play.world());
  }
  printer.states(play.world());
}

}  // namespace tilewire::cli
