#include "cli/guess.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include "content/game.hpp"
#include "content/io/files.hpp"
#include "content/object_shapes.hpp"
#include "content/selectors.hpp"
#include "host/telemetry/json.hpp"
#include "match/game/spawn_finder.hpp"

namespace tilewire::cli {
namespace {

namespace tiled = content::tiled;
using Words = std::initializer_list<std::string_view>;
using Names = std::set<std::string>;

const Words solid_words{"collision", "collid", "solid", "wall", "block", "obstacle", "impassable"};
const Words solid_class_words{"ground", "platform", "steel", "brick", "rock", "slope", "terrain"};
const Words solid_layer_words{"platform", "terrain"};
const Words one_way_words{"oneway", "one_way", "one-way", "one way", "ledge"};
const Words spawn_words{"spawn", "player", "start", "hero"};
const Words side_view_words{"platform", "jump", "ladder"};
constexpr std::size_t max_guessed_classes = 48;

bool mentions(std::string_view name, Words words) {
  const std::string lower = content::lower_case(name);
  const bool denies = lower.starts_with("no") && lower.find("colli") != std::string::npos;
  return !denies && std::ranges::any_of(
                        words, [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

/// A JSON string is a TOML string too.
std::string quote(const std::string& text) { return host::json_text(text); }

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
    guess_classes();
    guess_properties();
    guess_shapes();
    guess_layers();
    guess_obstacles();
    guess_spawns();
  }

  const std::vector<Guess>& guesses() const { return guesses_; }

  bool side_view() const {
    const auto hints = [](const tiled::Layer& layer) {
      return mentions(layer.names.front(), side_view_words);
    };
    const auto suggests = [](const tiled::Object& object) { return mentions(object.type, side_view_words); };
    return has_one_way_ || std::ranges::any_of(map_->objects, suggests) ||
           mentions(map_->file.filename().string(), side_view_words) ||
           std::ranges::any_of(map_->layers, hints);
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

  /// Adds a tile class, but only if it selects a tile that no earlier class has selected.
  template <class Predicate>
  void add_class(std::string name, const std::string& reason, const std::string& keys, Predicate selects) {
    if (std::erase_if(unclassified_tiles_, selects) == 0) return;
    while (!used_names_.insert(name).second) name += "_2";
    guesses_.push_back({reason, fmt::format("[tiles.{}]\n{}", key_of(name), keys)});
  }

  void guess_classes() {
    Names classes;
    for (const auto& [layer, gid] : unclassified_tiles_) {
      const tiled::Tile* tile = map_->tile_of(gid);
      if (tile != nullptr && !tile->type.empty() && classes.size() < max_guessed_classes)
        classes.insert(tile->type);
    }
    for (const std::string& name : classes) {
      const auto selects = [&](const PlacedTile& placed) {
        return map_->tile_of(placed.second) != nullptr && map_->tile_of(placed.second)->type == name;
      };
      if (used_names_.contains(name)) continue;
      if (mentions(name, one_way_words)) {
        has_one_way_ = true;
        add_class(name, "a tile class whose name says one-way", "one_way = true\n", selects);
      } else if (mentions(name, solid_words) || mentions(name, solid_class_words)) {
        add_class(name, "a tile class whose name sounds solid", "", selects);
      } else {
        unsure_classes_.insert(name);
      }
    }
  }

  void guess_properties() {
    Names keys;
    const auto look = [&](const tiled::Properties& properties) {
      for (const auto& [key, value] : properties) {
        if (mentions(key, solid_words) && tiled::is_set(properties, key)) keys.insert(key);
      }
    };
    for (const auto& [layer, gid] : unclassified_tiles_) {
      look(layer->properties);
      if (const tiled::Tile* tile = map_->tile_of(gid)) look(tile->properties);
      if (const tiled::Tileset* set = map_->tileset_of(gid)) look(set->properties);
    }
    for (const std::string& key : keys) {
      add_class("solid", fmt::format("tiles with the property {} are solid", quote(key)),
                fmt::format("property = {}\n", quote(key)), [&](const PlacedTile& placed) {
                  return content::has_property(key, placed.second, *placed.first, *map_);
                });
    }
  }

  void guess_shapes() {
    add_class("shaped", "tiles with collision shapes are solid there", "shapes = true\n",
              [&](const PlacedTile& placed) {
                const tiled::Tile* tile = map_->tile_of(placed.second);
                return tile != nullptr && !content::shape_of_tile(*map_, *tile).empty();
              });
  }

  void guess_layers() {
    Names layers;
    // Words such as "platform" are weak evidence, so they are used only if nothing else is known to be solid.
    for (const Words words : {solid_words, solid_layer_words}) {
      for (const tiled::Layer& layer : map_->layers) {
        if (mentions(layer.names.front(), words)) layers.insert(layer.names.front());
      }
      if (!layers.empty() || !guesses_.empty()) break;
    }
    add_class("solid", "these layers are named for collision", fmt::format("layers = {}\n", list_of(layers)),
              [&](const PlacedTile& placed) { return layers.contains(placed.first->names.front()); });
    for (const std::string& name : unsure_classes_) {
      if (used_names_.contains(name)) continue;
      add_class(name, "a tile class that does not sound solid. Remove `sensor` if it is", "sensor = true\n",
                [&](const PlacedTile& placed) {
                  return map_->tile_of(placed.second) != nullptr &&
                         map_->tile_of(placed.second)->type == name;
                });
    }
  }

  void guess_obstacles() {
    Names layers;
    Names classes;
    for (const tiled::Object& object : map_->objects) {
      if (content::shape_of_object(*map_, object).shape.empty()) continue;
      if (mentions(object.layers.front(), solid_words)) {
        layers.insert(object.layers.front());
      } else if (mentions(object.type, solid_words) || mentions(object.type, solid_class_words)) {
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
    Names names;
    Names classes;
    for (const tiled::Object& object : map_->objects) {
      if (object.type == "spawn") return;
      if (mentions(object.type, spawn_words)) classes.insert(object.type);
      if (mentions(object.name, spawn_words)) names.insert(object.name);
    }
    if (names.empty() && classes.empty()) return;
    guesses_.push_back(
        {"players start at these objects",
         fmt::format("[[spawns]]\nobjects = {{ {} = {} }}\n", classes.empty() ? "names" : "classes",
                     list_of(classes.empty() ? names : classes))});
  }

  const tiled::Map* map_;
  std::set<PlacedTile> unclassified_tiles_;
  Names used_names_{"avatar", "barrier", "fixture", "edge"};
  Names unsure_classes_;
  bool has_one_way_ = false;
  std::vector<Guess> guesses_;
};

std::string file_header(const Guesser& guesser, const tiled::Map& map, const std::string& reference) {
  std::string text = fmt::format(
      "# A first game file for this map. `tilewire-server check GAME --svg out.svg` draws what it makes "
      "solid.\nmap = {}\nplayer = \"avatar\"\n",
      quote(reference));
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

}  // namespace

std::string guess_game(const tiled::Map& map, const std::string& reference,
                       const std::filesystem::path& game_file) {
  const Guesser guesser(map);
  const auto section = [](const Guess& guess) {
    return fmt::format("\n# Guessed: {}.\n{}", guess.reason, guess.text);
  };
  std::string text = file_header(guesser, map, reference);
  std::string all = text;
  for (const Guess& guess : guesser.guesses()) all += section(guess);
  if (find_error(all, game_file).empty()) {
    text = all;
  } else {
    // If the game fails without any guess, the error is in the map itself, and is thrown for the user to see.
    content::compile_game(text, game_file);
    for (const Guess& guess : guesser.guesses()) {
      const std::string fault = find_error(text + section(guess), game_file);
      text += fault.empty() ? section(guess)
                            : "\n" + commented(fmt::format("Left out, because {}\n{}", fault, guess.text));
    }
  }
  if (text.find("\n[tiles.") != std::string::npos || text.find("\nbody = ") != std::string::npos) return text;
  return text +
         "\n# Nothing in the map says what is solid, so only its edge is. Name the tiles yourself:\n# "
         "[tiles.wall]\n# gids = [1, 2]\n";
}

}  // namespace tilewire::cli
