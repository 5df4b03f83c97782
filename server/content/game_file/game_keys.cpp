// Reads the top level of a game file, and compiles the game. content/game.hpp declares these functions.
#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <set>

#include "content/game.hpp"
#include "content/game_file/filter_keys.hpp"
#include "content/game_file/kind_keys.hpp"
#include "content/game_file/map_keys.hpp"
#include "content/game_file/match_keys.hpp"
#include "content/game_file/placements.hpp"
#include "content/game_file/presentation_keys.hpp"
#include "content/game_file/top_level_keys.hpp"
#include "content/io/file_log.hpp"
#include "content/io/files.hpp"
#include "content/map_compiler.hpp"
#include "content/review/map_warnings.hpp"
#include "content/review/mechanics_review.hpp"
#include "content/review/presentation_warnings.hpp"
#include "content/selectors.hpp"
#include "net/codec/utf8.hpp"
#include "net/crypto/crypto.hpp"
#include "net/world/world_codec.hpp"
#include "sim/def/validation.hpp"

namespace tilewire::content {
namespace {

constexpr std::size_t max_game_file_bytes = std::size_t{4} << 20;
constexpr std::array<std::string_view, 3> tile_class_keys{"per_cell", "conceals", "removed_by"};

/// Returns the version that the file states.
int check_format(const ConfigNode& file) {
  const ConfigNode* format = file.find("format");
  if (format != nullptr && format->integer(1) > game_format) {
    format->refuse(
        fmt::format("is {}, and this Tilewire reads up to {}: upgrade it", format->integer(), game_format));
  }
  file.allow({top_level_keys()});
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

void read_lua_rules(const ConfigNode& mode, Game& game) {
  game.mode = Assets(game.file).script_name(mode);
  game.lua_files = read_modules(game.file);
  // The search may have passed it over, for example in a hidden folder.
  if (!game.lua_files.contains(game.mode))
    game.lua_files[game.mode] = read_lua_file(resolve(game.file, game.mode));
}

/// `def`, `assets` and `game` hold what is the same for all maps.
Game compile_with_map(const MapSource& source, const Extensions& extensions, sim::WorldDef def, Assets assets,
                      Game game) {
  game.map_name = source.name;
  if (!source.name.empty()) game.map = summarize(source.map);
  if (!source.map.others.empty())
    def.map_title = net::shortened(std::filesystem::path(source.name).stem().string(), sim::max_label_bytes);
  game.warnings.insert(game.warnings.end(), source.map.warnings.begin(), source.map.warnings.end());
  read_tiles(source.file, source.map, assets, def, game);
  read_presentation(source.file, assets, def);
  const std::vector<bool> claimed =
      read_kinds_and_placements(source.file, source.map, extensions, assets, def, game);
  read_scenery(source.file, source.map, claimed, assets, def.map);
  game.images_left_out = assets.images_left_out();
  assets.move_into(def);

  game.compiled = std::make_shared<const sim::CompiledWorld>(std::move(def), extensions);
  game.packed = net::pack_world(game.def());
  game.hash = net::sha256(game.packed);
  warn_of_presentation(source.file, source.map, game);
  warn_of_mechanics(source.file, game);
  game.newer_key = first_newer_key(game.def());
  return game;
}

std::vector<std::string> warnings_of_all(const std::deque<Game>& games) {
  std::vector<std::string> all;
  std::set<std::string_view> earlier;
  for (const Game& game : games) {
    std::ranges::copy_if(game.warnings, std::back_inserter(all),
                         [&](const std::string& line) { return !earlier.contains(line); });
    earlier.insert(game.warnings.begin(), game.warnings.end());
  }
  std::ranges::copy_if(games.front().unused, std::back_inserter(all), [&](const std::string& line) {
    return std::ranges::all_of(
        games, [&](const Game& game) { return sim::index_of(game.unused, line).has_value(); });
  });
  return all;
}

/// `root` is what `text` has been parsed to.
std::shared_ptr<const Game> compile_all_maps(const ConfigNode& root, std::string_view text,
                                             const std::filesystem::path& file,
                                             const Extensions& extensions) {
  const FileLog log;
  FileLog::note_content(text);
  Game common{.file = file, .format = check_format(root)};
  const bool named_by_folder = file.filename() == "game.toml";
  common.name = (named_by_folder ? std::filesystem::absolute(file).lexically_normal().parent_path().filename()
                                 : file.stem())
                    .string();
  sim::WorldDef def;
  Assets assets(file);
  read_world(root, assets, def, common);
  read_match(root, def, common);
  const auto games = std::make_shared<std::deque<Game>>();
  for (const MapSource& source : read_map_sources(root, file)) {
    try {
      common.maps.push_back(&games->emplace_back(compile_with_map(source, extensions, def, assets, common)));
    } catch (const Error& failure) {
      if (source.map.others.empty()) throw;
      throw Error(fmt::format("{} (with the map {})", failure.what(), source.name));
    }
  }
  const std::uint64_t digest = log.digest();
  if (names_a_script(common.mode)) read_lua_rules(root.at("mode"), common);
  std::vector<std::string> warnings = warnings_of_all(*games);
  warn_of_unmatched_maps(root, common.maps, warnings);
  for (Game& game : *games) {
    game.world_digest = digest;
    game.maps = common.maps;
    game.mode = common.mode;
    game.lua_files = common.lua_files;
    game.warnings = warnings;
  }
  return {games, &games->front()};
}

}  // namespace

std::shared_ptr<const Game> compile_game(std::string_view text, const std::filesystem::path& file,
                                         const Extensions& extensions) {
  const ConfigNode root = parse_toml(text, file.string());
  try {
    return compile_all_maps(root, text, file, extensions);
  } catch (const Error& failure) {
    throw Error(with_top_level_hint(failure.what(), root.items));
  }
}

std::shared_ptr<const Game> load_game(const std::filesystem::path& file, const Extensions& extensions) {
  return compile_game(read_text(file, max_game_file_bytes), file, extensions);
}

}  // namespace tilewire::content
