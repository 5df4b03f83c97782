#include "cli/guess/guess.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "cli/guess/guess_names.hpp"
#include "content/game.hpp"
#include "content/io/files.hpp"
#include "content/object_shapes.hpp"
#include "content/selectors.hpp"
#include "host/telemetry/json.hpp"
#include "match/game/spawn_finder.hpp"
#include "text.hpp"

namespace tilewire::cli {
namespace {

namespace tiled = content::tiled;
using Names = std::set<std::string>;

constexpr std::size_t max_guessed_classes = 48;
constexpr std::size_t max_layers_tried = 16;

/// A JSON string is a TOML string too.
std::string quote(const std::string& name) {
  return text::printable(host::Json(name).dump(-1, ' ', false, host::Json::error_handler_t::replace));
}

std::string list_of(const Names& names) {
  std::vector<std::string> items(names.size());
  std::ranges::transform(names, items.begin(), quote);
  return fmt::format("[{}]", fmt::join(items, ", "));
}

std::string key_of(const std::string& name) {
  const bool bare =
      std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; });
  return bare ? name : quote(name);
}

struct Guess {
  std::string reason{};
  std::string text{};
  /// Smaller guesses, which are tried one by one if the game does not run with this one.
  std::vector<Guess> parts{};
};

class Guesser {
 public:
  explicit Guesser(const tiled::Map& map) : map_(&map) {
    for (const tiled::Layer& layer : map.layers) {
      for (const tiled::Chunk& chunk : layer.chunks) {
        for (const sim::Gid gid : chunk.gids) {
          if ((gid & sim::gid_bits) != 0) unclassified_tiles_.emplace(&layer, gid & sim::gid_bits);
        }
      }
    }
    guess_one_way_classes();
    guess_solid_tiles();
    guess_sensors();
    guess_obstacles();
    guess_spawns();
  }

  const std::vector<Guess>& guesses() const { return guesses_; }

  bool side_view() const {
    const auto hints = [](const tiled::Layer& layer) { return suggests_side_view(layer.names.front()); };
    const auto suggests = [](const tiled::Object& object) { return suggests_side_view(object.type); };
    return has_one_way_ || std::ranges::any_of(map_->objects, suggests) ||
           suggests_side_view(map_->file.filename().string()) || std::ranges::any_of(map_->layers, hints);
  }

  Names teams() const {
    Names teams;
    for (const tiled::Object& object : map_->objects) {
      const std::string team = text_in(content::describe_object(*map_, object).properties, "team");
      if (!team.empty() && teams.size() < sim::max_teams) teams.insert(team);
    }
    return teams;
  }

 private:
  using PlacedTile = std::pair<const tiled::Layer*, sim::Gid>;

  std::string unused_name(std::string name) {
    while (!used_names_.insert(name).second) name += "_2";
    return name;
  }

  /// Adds a tile class, but only if it selects a tile that no earlier class has selected. Returns whether it
  /// did.
  template <class Predicate>
  bool add_class(const std::string& name, const std::string& reason, const std::string& keys,
                 Predicate selects) {
    if (std::erase_if(unclassified_tiles_, selects) == 0) return false;
    guesses_.push_back({reason, fmt::format("[tiles.{}]\n{}", key_of(unused_name(name)), keys)});
    return true;
  }

  std::string class_of(const PlacedTile& placed) const {
    const tiled::Tile* tile = map_->tile_of(placed.second);
    return tile != nullptr ? tile->type : "";
  }

  /// Adds a tile class for each Tiled class whose name is wanted. Returns whether it added any.
  template <class Predicate>
  bool add_tiled_classes(const std::string& reason, const std::string& keys, Predicate wanted) {
    Names classes;
    for (const PlacedTile& placed : unclassified_tiles_) classes.insert(class_of(placed));
    const std::size_t before = guesses_.size();
    for (const std::string& name : classes) {
      if (name.empty() || used_names_.contains(name) || guesses_.size() >= max_guessed_classes ||
          !wanted(name))
        continue;
      add_class(name, reason, keys, [&](const PlacedTile& placed) { return class_of(placed) == name; });
    }
    return guesses_.size() > before;
  }

  void guess_one_way_classes() {
    has_one_way_ =
        add_tiled_classes("a tile class whose name says one-way", "one_way = true\n", suggests_one_way);
  }

  /// Only the strongest evidence is used. A map that has a layer for collision also has art that is named
  /// like a wall, and that art is not solid.
  void guess_solid_tiles() {
    has_collision_layer_ = guess_layers(Solidity::collision);
    if (has_collision_layer_) return;
    const bool marked =
        guess_properties() ||
        add_tiled_classes("a tile class whose name sounds solid", "",
                          [](const std::string& name) { return solidity_of_class(name) != Solidity::none; });
    // Shapes go with either of those, because a map often gives shapes only to its slopes.
    const bool shaped = guess_shapes();
    if (marked || shaped || strongest_objects() == Solidity::collision) return;
    if (!guess_layers(Solidity::wall)) guess_layers(Solidity::terrain);
  }

  /// The nearest name that says anything decides, from the layer's own outwards. Only a name that is for
  /// collision, or a backdrop's, passes from a group to its layers.
  static Solidity solidity_of_layer(const std::vector<std::string>& names) {
    const Solidity own = solidity_of(names.front());
    for (const std::string& name : names) {
      if (solidity_of(name) == Solidity::collision) return Solidity::collision;
      if (suggests_backdrop(name)) return Solidity::none;
    }
    return own;
  }

  /// Whether the layer has a tile in every cell. Such a layer is a floor or a backdrop.
  bool is_full(const tiled::Layer& layer) const {
    return !map_->infinite && std::ranges::all_of(layer.chunks, [](const tiled::Chunk& chunk) {
      return std::ranges::find(chunk.gids, sim::Gid{0}) == chunk.gids.end();
    });
  }

  bool guess_layers(Solidity wanted) {
    Names layers;
    for (const tiled::Layer& layer : map_->layers) {
      if (solidity_of_layer(layer.names) == wanted && !is_full(layer)) layers.insert(layer.names.front());
    }
    const auto keys = [](const Names& names) { return fmt::format("layers = {}\n", list_of(names)); };
    const std::string reason = "these layers are named for collision";
    const auto selects = [&](const PlacedTile& placed) {
      return layers.contains(placed.first->names.front());
    };
    if (!add_class("solid", reason, keys(layers), selects)) return false;
    if (layers.size() == 1 || layers.size() > max_layers_tried) return true;
    for (const std::string& layer : layers) {
      const std::string name = unused_name(fmt::format("solid_{}", guesses_.back().parts.size() + 1));
      guesses_.back().parts.push_back({reason, fmt::format("[tiles.{}]\n{}", name, keys({layer}))});
    }
    return true;
  }

  bool guess_properties() {
    Names keys;
    const auto look = [&](const tiled::Properties& properties) {
      for (const auto& [key, value] : properties) {
        if (tiled::is_set(properties, key) && solidity_of(key) >= Solidity::wall) keys.insert(key);
      }
    };
    for (const auto& [layer, gid] : unclassified_tiles_) {
      look(layer->properties);
      if (const tiled::Tile* tile = map_->tile_of(gid)) look(tile->properties);
      if (const tiled::Tileset* set = map_->tileset_of(gid)) look(set->properties);
    }
    const auto is_weak = [](const std::string& key) { return solidity_of(key) < Solidity::collision; };
    if (!std::ranges::all_of(keys, is_weak)) std::erase_if(keys, is_weak);
    const std::size_t before = guesses_.size();
    for (const std::string& key : keys) {
      add_class("solid", fmt::format("tiles with the property {} are solid", quote(key)),
                fmt::format("property = {}\n", quote(key)), [&](const PlacedTile& placed) {
                  return content::has_property(key, placed.second, *placed.first, *map_);
                });
    }
    return guesses_.size() > before;
  }

  bool guess_shapes() {
    return add_class("shaped", "tiles with collision shapes are solid there", "shapes = true\n",
                     [&](const PlacedTile& placed) {
                       const tiled::Tile* tile = map_->tile_of(placed.second);
                       return tile != nullptr && !content::shape_of_tile(*map_, *tile).empty();
                     });
  }

  void guess_sensors() {
    add_tiled_classes("a tile class that does not sound solid. Remove `sensor` if it is", "sensor = true\n",
                      [](const std::string& name) {
                        return solidity_of_class(name) == Solidity::none &&
                               spawn_hint_of(name) < SpawnHint::whole;
                      });
  }

  /// The strongest evidence that any object with a shape has, from its layer or its class.
  Solidity strongest_objects() const {
    Solidity strongest = Solidity::none;
    for (const tiled::Object& object : map_->objects) {
      const Solidity own = std::max(solidity_of_layer(object.layers), solidity_of_class(object.type));
      if (own > strongest && !content::shape_of_object(*map_, object).shape.empty()) strongest = own;
    }
    return strongest;
  }

  void guess_obstacles() {
    const Solidity needed =
        has_collision_layer_ ? Solidity::collision : std::max(Solidity::wall, strongest_objects());
    Names layers;
    Names classes;
    for (const tiled::Object& object : map_->objects) {
      if (content::shape_of_object(*map_, object).shape.empty()) continue;
      if (solidity_of_layer(object.layers) >= needed) {
        layers.insert(object.layers.front());
      } else if (solidity_of_class(object.type) >= needed) {
        classes.insert(object.type);
      }
    }
    const auto add = [&](const std::string& name, const std::string& key, const Names& names) {
      if (names.empty()) return;
      guesses_.push_back({fmt::format("objects of these {} are solid", key),
                          fmt::format("[kinds.{}]\nbody = \"static\"\nobjects = {{ {} = {} }}\n", name, key,
                                      list_of(names))});
    };
    add("barrier", "layers", layers);
    add("fixture", "classes", classes);
  }

  void guess_spawns() {
    struct Source {
      std::string_view things;
      std::string_view key;
      Names names{};
    };
    // Where the hints are equally strong, the earlier source wins.
    std::array<Source, 4> sources{
        {{"objects", "classes"}, {"objects", "names"}, {"tiles", "classes"}, {"tiles", "layers"}}};
    for (const tiled::Object& object : map_->objects) {
      if (object.type == "spawn") return;
      sources[0].names.insert(object.type);
      sources[1].names.insert(object.name);
    }
    for (const PlacedTile& placed : unclassified_tiles_) {
      sources[2].names.insert(class_of(placed));
      // A layer that is named "Player" is the one at whose height the player is drawn.
      const std::string& layer = placed.first->names.front();
      if (content::lower_case(layer).find("spawn") != std::string::npos) sources[3].names.insert(layer);
    }
    SpawnHint strongest = SpawnHint::partial;
    for (const Source& source : sources) {
      for (const std::string& name : source.names) strongest = std::max(strongest, spawn_hint_of(name));
    }
    for (Source& source : sources) {
      std::erase_if(source.names, [&](const std::string& name) { return spawn_hint_of(name) != strongest; });
      if (source.names.empty()) continue;
      guesses_.push_back({fmt::format("players start at these {}", source.things),
                          fmt::format("[[spawns]]\n{} = {{ {} = {} }}\n", source.things, source.key,
                                      list_of(source.names))});
      return;
    }
  }

  const tiled::Map* map_;
  std::set<PlacedTile> unclassified_tiles_;
  Names used_names_{"avatar", "barrier", "fixture", "edge"};
  bool has_collision_layer_ = false;
  bool has_one_way_ = false;
  std::vector<Guess> guesses_;
};

std::string file_header(const Guesser& guesser, const tiled::Map& map, const std::string& reference) {
  std::string text = fmt::format(
      "# A first game file for this map. `tilewire-server check GAME --svg out.svg` draws what it makes "
      "solid.\nformat = {}\nmap = {}\nplayer = \"avatar\"\n",
      content::game_format, quote(reference));
  if (const Names teams = guesser.teams(); !teams.empty())
    text += fmt::format("\n# Guessed: the teams that the map's objects name.\nteams = {}\n", list_of(teams));
  const float side = 0.8F * std::min(1.0F, map.tile_size.y / map.tile_size.x);
  if (guesser.side_view()) {
    return text + fmt::format(
                      "\n# Guessed: a platformer, from the map's names. Seen from above, it needs no gravity "
                      "and the type \"top-down\".\n"
                      "gravity = [0, 30]\n\n[kinds.avatar]\nbox = [{0:g}, {0:g}]\nmove = {{ type = "
                      "\"platformer\", max_speed = 9, jump_speed = 13 }}\n",
                      side);
  }
  return text + fmt::format(
                    "\n# Guessed: seen from above. A platformer needs `gravity = [0, 30]` above this table, "
                    "and the type \"platformer\".\n"
                    "[kinds.avatar]\nbox = [{0:g}, {0:g}]\nmove = {{ type = \"top-down\", speed = 6 }}\n",
                    side);
}

/// Returns the reason why the game would not run, or "" if it would.
std::string find_error(const std::string& text, const std::filesystem::path& file) {
  try {
    const auto game = content::compile_game(text, file);
    const sim::BodyProperties player = sim::BodyProperties::of(game->def(), game->player_kinds.front());
    return match::has_room({.area = game->def().map.bounds()}, sim::TileMap(game->compiled), player)
               ? ""
               : "it leaves no room for a player";
  } catch (const Error& failure) {
    return failure.what();
  }
}

std::string commented(std::string_view lines) {
  std::string text = "# ";
  for (const char letter : lines.substr(0, lines.find_last_not_of('\n') + 1)) {
    text += letter == '\n' ? "\n# " : std::string(1, static_cast<unsigned char>(letter) < ' ' ? ' ' : letter);
  }
  return text + "\n";
}

std::string section(const Guess& guess) {
  return fmt::format("\n# Guessed: {}.\n{}", guess.reason, guess.text);
}

/// Adds the guess to the game's text. If the game does not run with it, adds its parts, or else a comment.
void add_if_it_runs(const Guess& guess, const std::filesystem::path& file, std::string& text) {
  const std::string fault = find_error(text + section(guess), file);
  if (fault.empty()) {
    text += section(guess);
  } else if (guess.parts.empty()) {
    text += "\n" + commented(fmt::format("Left out, because {}\n{}", fault, guess.text));
  } else {
    for (const Guess& part : guess.parts) add_if_it_runs(part, file, text);
  }
}

}  // namespace

std::string guess_game(const tiled::Map& map, const std::string& reference,
                       const std::filesystem::path& game_file) {
  const Guesser guesser(map);
  std::string text = file_header(guesser, map, reference);
  std::string all = text;
  for (const Guess& guess : guesser.guesses()) all += section(guess);
  if (find_error(all, game_file).empty()) {
    text = all;
  } else {
    // If the game fails without any guess, the error is in the map itself, and is thrown for the user to see.
    content::compile_game(text, game_file);
    for (const Guess& guess : guesser.guesses()) add_if_it_runs(guess, game_file, text);
  }
  if (text.find("\n[tiles.") != std::string::npos || text.find("\nbody = ") != std::string::npos) return text;
  return text +
         "\n# Nothing in the map says what is solid, so only its edge is. Name the tiles yourself:\n# "
         "[tiles.wall]\n# gids = [1, 2]\n";
}

}  // namespace tilewire::cli
