#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <span>

#include "cli/commands.hpp"
#include "cli/guess/guess.hpp"
#include "cli/review/review.hpp"
#include "cli/review_scripts.hpp"
#include "cli/svg.hpp"
#include "content/io/files.hpp"
#include "content/map_compiler.hpp"
#include "host/telemetry/json.hpp"
#include "text.hpp"

namespace tilewire::cli {
namespace {

using host::Json;

bool is_map(const std::string& target) {
  const std::string extension = content::lower_case(std::filesystem::path(target).extension().string());
  return extension == ".tmx" || extension == ".tmj" || extension == ".json" || extension == ".xml";
}

Json map_json(const content::MapSummary& map) {
  Json layers = Json::array();
  for (const content::MapSummary::Layer& layer : map.layers) {
    layers.push_back({{"name", layer.name},
                      {"tiles", layer.tiles},
                      {"gid_sum", layer.gid_sum},
                      {"flipped", layer.flipped}});
  }
  return {{"orientation", "orthogonal"},
          {"infinite", map.infinite},
          {"tile_width", host::float_json(map.tile_size.x)},
          {"tile_height", host::float_json(map.tile_size.y)},
          {"tile_layers", std::move(layers)},
          {"objects", map.objects}};
}

/// Names come from files, so the line is escaped.
template <class... Args>
void print_line(fmt::format_string<Args...> format, Args&&... args) {
  fmt::print("{}\n", text::printable(fmt::format(format, std::forward<Args>(args)...)));
}

void print_map(const content::MapSummary& map, const sim::Map& grid,
               const std::vector<std::string>& images_left_out) {
  print_line("map: {} by {} tiles of {} by {} pixels{}, with {} objects", grid.width, grid.height,
             map.tile_size.x, map.tile_size.y, map.infinite ? ", infinite" : "", map.objects);
  for (const content::MapSummary::Layer& layer : map.layers)
    print_line("  layer {}: {} tiles", layer.name, layer.tiles);
  if (!map.project.empty()) print_line("  its classes come from {}", map.project);
  if (images_left_out.empty()) return;
  print_line("  {} of its images will not reach clients, which draw plain shapes instead. The first is {}",
             images_left_out.size(), images_left_out.front());
}

std::string outcome(const sim::Relation& relation) {
  return fmt::format("{}{}{}", relation.collides ? "collide" : "pass", relation.reports ? ", report" : "",
                     relation.removes_a || relation.removes_b ? ", remove" : "");
}

bool only_passes(const PairReview& pair) {
  return outcome(pair.enemies) == "pass" && outcome(pair.allies.value_or(pair.enemies)) == "pass";
}

void print_warnings(const std::vector<std::string>& warnings) {
  for (const std::string& line : warnings) print_line("warning: {}", line);
  if (!warnings.empty()) fmt::print("\n");
}

void print_pairs(std::vector<PairReview> pairs, bool has_teams, bool all_pairs) {
  if (pairs.empty()) return;
  const std::size_t left_out = all_pairs ? 0 : std::erase_if(pairs, only_passes);
  std::size_t width = 0;
  for (const PairReview& pair : pairs) width = std::max(width, pair.a.size() + pair.b.size() + 7);
  const auto row = [&](std::string_view pair, std::string_view enemies, std::string_view allies) {
    const std::string line = fmt::format("{:<{}}{:<26}{}", pair, width, enemies, allies);
    print_line("{}", line.substr(0, line.find_last_not_of(' ') + 1));
  };
  fmt::print("\n");
  if (!pairs.empty()) row("pair", "as enemies", has_teams ? "as allies" : "");
  for (const PairReview& pair : pairs)
    row(pair.a + " and " + pair.b, outcome(pair.enemies), pair.allies ? outcome(*pair.allies) : "");
  if (left_out > 0) print_line("pairs with no effect on each other: {} (--all-pairs lists them)", left_out);
}

void print_contents(const content::Game& game) {
  const sim::WorldDef& def = game.def();
  if (game.maps.size() > 1) fmt::print("\n{}\n", text::printable(game.map_name));
  if (game.map) print_map(*game.map, def.map, game.images_left_out);
  for (std::size_t i = 0; i < def.classes.size(); ++i)
    print_line("  class {}: {} tiles", def.classes[i].name, game.class_usage[i].tiles);
  print_line("  bodies: {}", game.placements.size());
  print_line("  spawn points: {}", game.spawns.size());
}

void print_game(const content::Game& game, const Review& found, bool all_pairs) {
  const sim::WorldDef& def = game.def();
  print_warnings(found.warnings);
  print_line("game: {}, in the mode {}, for {} to {} players at {} ticks a second", game.name, game.mode,
             game.min_players, game.max_players, def.tick_rate);
  for (const content::Game* each : game.maps) print_contents(*each);
  print_pairs(found.pairs, !def.teams.empty(), all_pairs);
  if (!found.heights.empty()) fmt::print("\n");
  for (const std::string& line : found.heights) print_line("{}", line);
}

Json contents_json(const content::Game& game) {
  Json all = game.map ? map_json(*game.map) : Json::object();
  Json classes = Json::object();
  for (std::size_t i = 0; i < game.class_usage.size(); ++i)
    classes[game.def().classes[i].name] = game.class_usage[i].tiles;
  all["tile_classes"] = std::move(classes);
  return all;
}

Json game_json(const content::Game& game, const Review& found) {
  Json all = contents_json(game);
  all["warnings"] = found.warnings;
  if (game.maps.size() == 1) return all;
  for (const content::Game* each : game.maps) all["maps"][each->map_name] = contents_json(*each);
  return all;
}

/// The pairs and the heights are those of the first map, and the warnings those of all.
Review review_all_maps(const content::Game& game) {
  Review found = review(game);
  for (const content::Game* other : std::span(game.maps).subspan(1)) {
    for (std::string& line : review(*other).warnings) {
      if (!sim::index_of(found.warnings, line)) found.warnings.push_back(std::move(line));
    }
  }
  return found;
}

void write_svg(const content::Game& game, const std::string& file) {
  if (!(std::ofstream(file) << draw_svg(game)).flush()) {
    throw Error(fmt::format("{}: it cannot be written: {}", file, std::generic_category().message(errno)));
  }
}

/// Each map after the first gets a file with its own name added.
void write_svgs(const content::Game& game, const std::filesystem::path& file) {
  write_svg(game, file);
  for (const content::Game* other : std::span(game.maps).subspan(1)) {
    const std::string name =
        fmt::format("{}-{}{}", file.stem().string(), other->def().map_title, file.extension().string());
    write_svg(*other, file.parent_path() / name);
  }
}

}  // namespace

void check(const CheckOptions& options, const Registry& registry) {
  if (is_map(options.target)) {
    const content::tiled::Map source = content::tiled::read_map(options.target);
    content::Assets assets;
    const sim::Map grid = content::compile_map(source, assets);
    if (!options.svg.empty()) {
      write_svg(*content::compile_game(guess_game(source, options.target, "game.toml"), "game.toml"),
                options.svg);
    }
    if (options.json) fmt::print("{}\n", host::json_text(map_json(content::summarize(source))));
    if (!options.json) print_warnings(source.warnings);
    if (!options.json) print_map(content::summarize(source), grid, assets.images_left_out());
    return;
  }
  const LoadedGame loaded = load(options.target, registry);
  if (!options.svg.empty()) write_svgs(*loaded.game, options.svg);
  Review found = review_all_maps(*loaded.game);
  const ScriptReview scripts = review_scripts(loaded);
  std::ranges::copy(scripts.warnings, std::back_inserter(found.warnings));
  if (options.json) fmt::print("{}\n", host::json_text(game_json(*loaded.game, found)));
  if (!options.json) print_game(*loaded.game, found, options.all_pairs);
  if (!scripts.error.empty()) throw std::runtime_error("the trial match has failed: " + scripts.error);
}

}  // namespace tilewire::cli
