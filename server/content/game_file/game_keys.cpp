// Reads the top level of a game file, and compiles the game. content/game.hpp declares these functions.
#include <fmt/core.h>

#include <algorithm>

#include "content/game.hpp"
#include "content/game_file/filter_keys.hpp"
#include "content/game_file/kind_keys.hpp"
#include "content/game_file/mechanics_review.hpp"
#include "content/game_file/placements.hpp"
#include "content/game_file/presentation_keys.hpp"
#include "content/game_file/presentation_warnings.hpp"
#include "content/io/file_log.hpp"
#include "content/io/files.hpp"
#include "content/map_compiler.hpp"
#include "content/selectors.hpp"
#include "net/crypto/crypto.hpp"
#include "net/world/world_codec.hpp"
#include "sim/def/validation.hpp"

namespace tilewire::content {
namespace {

constexpr std::size_t max_game_file_bytes = std::size_t{4} << 20;
constexpr double default_result_seconds = 5;
constexpr double default_rewind_seconds = 0.5;
constexpr std::array<std::string_view, 3> tile_class_keys{"per_cell", "conceals", "removed_by"};

/// Returns the version that the file states.
int check_format(const ConfigNode& file) {
  const ConfigNode* format = file.find("format");
  if (format != nullptr && format->integer(1) > game_format) {
    format->refuse(
        fmt::format("is {}, and this Tilewire reads up to {}: upgrade it", format->integer(), game_format));
  }
  file.allow_keys(
      {"format",  "mode",       "rules",           "map",         "size",       "teams",
       "player",  "buttons",    "min_players",     "max_players", "tick_rate",  "snapshot_rate",
       "gravity", "view_range", "overhead_layers", "edge",        "spawns",     "bodies",
       "tiles",   "kinds",      "round",           "respawn",     "max_rewind", "spectators_see_all",
       "title",   "hud",        "controls",        "sounds"});
  return format != nullptr ? static_cast<int>(format->integer()) : 1;
}

std::vector<std::string> read_names(const ConfigNode& file, std::string_view key, std::size_t most) {
  std::vector<std::string> names;
  for (const ConfigNode& name : list_of(file, key)) {
    if (name.text().empty() || sim::index_of(names, name.text()))
      name.refuse(fmt::format("has \"{}\" twice, or empty", name.text()));
    if (names.size() == most)
      name.refuse(fmt::format("lists {} names, and the limit is {}", list_of(file, key).size(), most));
    names.push_back(name.text());
  }
  return names;
}

std::vector<std::string> read_buttons(const ConfigNode& file, Assets& assets) {
  std::vector<std::string> buttons = read_names(file, "buttons", sim::max_buttons);
  for (const ConfigNode& kind : entries_of(file, "kinds")) {
    const ConfigNode* move = kind.find("move");
    if (move == nullptr || read_move(*move, assets).type != "platformer" || sim::index_of(buttons, "jump"))
      continue;
    buttons.emplace_back("jump");
    if (buttons.size() > sim::max_buttons) {
      file.at("buttons").refuse(
          fmt::format(R"(has {} names with the "jump" that a platformer adds, and the limit is {})",
                      buttons.size(), sim::max_buttons));
    }
  }
  return buttons;
}

std::array<sim::Edge, 4> read_edges(const ConfigNode& edge) {
  const auto read = [](const ConfigNode& side) {
    return static_cast<sim::Edge>(side.choice({"closed", "open", "none"}));
  };
  std::array<sim::Edge, 4> edges{};
  if (!edge.is<ConfigNode::Table>()) {
    edges.fill(read(edge));
    return edges;
  }
  constexpr std::array<std::string_view, 4> sides{"left", "right", "top", "bottom"};
  edge.allow({sides});
  for (std::size_t side = 0; side < sides.size(); ++side) {
    if (const ConfigNode* stated = edge.find(sides[side])) edges[side] = read(*stated);
  }
  return edges;
}

void read_world(const ConfigNode& file, Assets& assets, sim::WorldDef& def, Game& game) {
  if (const ConfigNode* rate = file.find("tick_rate"))
    def.tick_rate = static_cast<int>(rate->integer(1, sim::max_tick_rate));
  def.snapshot_rate = std::min(def.snapshot_rate, def.tick_rate);
  if (const ConfigNode* rate = file.find("snapshot_rate")) {
    def.snapshot_rate = static_cast<int>(rate->integer(1, def.tick_rate));
    if (def.tick_rate % def.snapshot_rate != 0) {
      game.warnings.push_back(
          fmt::format("{}: snapshot_rate does not divide tick_rate, so one goes out every {} ticks",
                      rate->place, def.snapshot_interval()));
    }
  }
  if (const ConfigNode* gravity = file.find("gravity")) def.gravity = gravity->pair(sim::limits::gravity);
  if (const ConfigNode* edge = file.find("edge")) def.edges = read_edges(*edge);
  def.teams = read_names(file, "teams", sim::max_teams);
  def.buttons = read_buttons(file, assets);

  std::vector<ConfigNode> declared;
  for (const std::string_view key : {"tiles", "kinds"}) {
    for (const ConfigNode& table : entries_of(file, key)) {
      if (table.key == "edge") table.refuse("is the name of the map's edge; choose another");
      if (std::ranges::find(declared, table.key, &ConfigNode::key) != declared.end())
        table.refuse("names both a tile class and a kind");
      declared.push_back(table);
    }
  }
  def.categories = collect_categories(declared, list_of(file, "bodies"));
}

void read_match(const ConfigNode& file, const sim::WorldDef& def, Game& game) {
  const auto ticks = [&](const ConfigNode& seconds) {
    return def.ticks(seconds.number(sim::limits::seconds));
  };
  game.mode_place = file.place;
  if (const ConfigNode* mode = file.find("mode"))
    std::tie(game.mode, game.mode_place) = std::pair{mode->text(), mode->place};
  if (const ConfigNode* rules = file.find("rules")) game.rules = rules->entries();
  if (const ConfigNode* most = file.find("max_players"))
    game.max_players = static_cast<int>(most->integer(1, most_players));
  if (const ConfigNode* least = file.find("min_players"))
    game.min_players = static_cast<int>(least->integer(0, game.max_players));
  if (const ConfigNode* range = file.find("view_range")) game.view_range = range->real({1, 1e6});
  if (const ConfigNode* see_all = file.find("spectators_see_all")) game.spectators_see_all = see_all->flag();
  if (const ConfigNode* respawn = file.find("respawn")) game.respawn = ticks(*respawn);
  const ConfigNode* rewind = file.find("max_rewind");
  game.max_rewind = def.ticks(rewind != nullptr ? rewind->number({0, 2}) : default_rewind_seconds);

  game.round.result = def.ticks(default_result_seconds);
  const ConfigNode* round = file.find("round");
  if (round == nullptr) return;
  round->allow_keys({"countdown", "duration", "result", "count"});
  if (const ConfigNode* countdown = round->find("countdown")) game.round.countdown = ticks(*countdown);
  if (const ConfigNode* duration = round->find("duration"))
    game.round.duration = std::max(1, ticks(*duration));
  if (const ConfigNode* result = round->find("result")) game.round.result = ticks(*result);
  if (const ConfigNode* count = round->find("count"))
    game.round.count = static_cast<int>(count->integer(1, 1'000'000));
}

tiled::Map read_source(const ConfigNode& file, const std::filesystem::path& path, Game& game) {
  const ConfigNode* where = file.one_of({"map", "size"});
  if (where == nullptr) file.refuse(R"(the game needs a "map", or a "size" for an empty world)");
  if (where->key == "size") {
    const Vec2 size = where->pair({1, sim::max_map_reach});
    if (size != Vec2{std::floor(size.x), std::floor(size.y)}) where->refuse("must be whole numbers of tiles");
    const std::size_t cells = static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
    if (cells > sim::max_cells) {
      where->refuse(fmt::format("is {} by {}, which is {} cells, and the limit is {}", size.x, size.y, cells,
                                sim::max_cells));
    }
    return {.file = path,
            .width = static_cast<int>(size.x),
            .height = static_cast<int>(size.y),
            .tile_size = {1, 1}};
  }
  const std::filesystem::path map_path = resolve(path, where->text());
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(map_path, ignored))
    where->refuse(fmt::format("names {}, and there is no such file", map_path.string()));
  tiled::Map source = tiled::read_map(map_path);
  game.map = summarize(source);
  game.warnings.insert(game.warnings.end(), source.warnings.begin(), source.warnings.end());
  return source;
}

void read_tiles(const ConfigNode& file, const tiled::Map& source, Assets& assets, sim::WorldDef& def,
                Game& game) {
  def.map = compile_map(source, assets);
  // A world that has only a `size` has no pixels.
  if (!game.map) def.map.tile_pixels = {};
  const std::span<const ConfigNode> classes = entries_of(file, "tiles");
  for (const ConfigNode& table : classes) {
    if (def.classes.size() == sim::max_tile_classes)
      table.refuse(fmt::format("is one of {} tile classes, and the limit is {}", classes.size(),
                               sim::max_tile_classes));
    table.allow({filter_keys, material_keys, tile_selector_keys, tile_class_keys});
    sim::TileClass& tile_class =
        def.classes.emplace_back(sim::TileClass{table.key, default_filter(table, def)});
    read_filter(table, def, tile_class.filter);
    read_material(table, def, tile_class.filter, tile_class.material);
    if (tile_class.filter.removed_by.edge)
      table.at("removed_by").refuse("names the edge, which never touches a tile");
    if (const ConfigNode* per_cell = table.find("per_cell")) tile_class.per_cell = per_cell->flag();
    if (const ConfigNode* conceals = table.find("conceals")) tile_class.conceals = conceals->flag();
  }
  assign_tile_classes(classes, source, def.map, game);
  // A mode needs a layer to set tiles in.
  if (def.map.layers.empty()) def.map.layers.push_back({.name = "tiles"});
}

/// `claimed` says for each object whether it belongs to a kind or a spawn.
void read_scenery(const ConfigNode& file, const tiled::Map& source, const std::vector<bool>& claimed,
                  Assets& assets, sim::Map& map) {
  const ConfigNode* list = file.find("overhead_layers");
  const auto overhead = list != nullptr ? read_drawn_layers(*list, source) : std::vector<std::string>();
  for (std::size_t i = 0; i < source.layers.size(); ++i)
    map.layers[i].overhead = any_among(source.layers[i].names, overhead);
  map.scenery = compile_scenery(source, claimed, overhead, assets);
}

void read_lua_rules(const ConfigNode& mode, const Assets& assets, Game& game) {
  game.mode = assets.script_name(mode);
  game.lua_files = read_modules(game.file);
  // The search may have passed it over, for example in a hidden folder.
  if (!game.lua_files.contains(game.mode))
    game.lua_files[game.mode] = read_lua_file(resolve(game.file, game.mode));
}

}  // namespace

std::shared_ptr<const Game> compile_game(std::string_view text, const std::filesystem::path& file,
                                         const Extensions& extensions) {
  const ConfigNode root = parse_toml(text, file.string());
  const FileLog log;
  FileLog::note_content(text);
  auto game = std::make_shared<Game>();
  game->file = file;
  game->format = check_format(root);
  const bool named_by_folder = file.filename() == "game.toml";
  game->name = (named_by_folder ? std::filesystem::absolute(file).lexically_normal().parent_path().filename()
                                : file.stem())
                   .string();
  sim::WorldDef def;
  Assets assets(file);
  read_world(root, assets, def, *game);
  read_match(root, def, *game);
  const tiled::Map source = read_source(root, file, *game);
  read_tiles(root, source, assets, def, *game);
  read_presentation(root, assets, def);
  const std::vector<bool> claimed = read_kinds_and_placements(root, source, extensions, assets, def, *game);
  read_scenery(root, source, claimed, assets, def.map);
  game->world_digest = log.digest();
  if (names_a_script(game->mode)) read_lua_rules(root.at("mode"), assets, *game);
  game->images_left_out = assets.images_left_out();
  assets.move_into(def);

  game->compiled = std::make_shared<const sim::CompiledWorld>(std::move(def), extensions);
  game->packed = net::pack_world(game->def());
  game->hash = net::sha256(game->packed);
  warn_of_presentation(root, source, *game);
  warn_of_mechanics(root, *game);
  game->newer_key = first_newer_key(game->def());
  return game;
}

std::shared_ptr<const Game> load_game(const std::filesystem::path& file, const Extensions& extensions) {
  return compile_game(read_text(file, max_game_file_bytes), file, extensions);
}

}  // namespace tilewire::content
