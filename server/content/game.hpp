// A game file, compiled with one of its maps. It is immutable, so all matches share one copy.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "content/config/config_node.hpp"
#include "content/io/lua_files.hpp"
#include "sim/bodies/body.hpp"
#include "sim/tiles/tile_map.hpp"
#include "tilewire/map_object.hpp"

namespace tilewire::content {

/// The version of the game file that this build writes, and the newest that it reads.
inline constexpr int game_format = 2;
inline constexpr int most_players = sim::max_players;

struct Spawn {
  /// An area of zero size is a single point.
  Rect area{};
  Team team{};
  float angle = 0;
  std::string place{};
};

/// A body that a round starts with.
struct Placement {
  sim::KindIndex kind = 0;
  sim::Motion motion{};
  std::optional<std::int64_t> tag{};
  /// The index of the Tiled object that it comes from.
  std::optional<std::size_t> object{};
};

/// The times are in ticks.
struct RoundTiming {
  std::int32_t countdown = 0;
  std::optional<std::int32_t> duration{};
  std::int32_t result = 0;
  /// The match ends after this many rounds.
  std::optional<int> count{};
};

/// The facts about a map that `check` prints.
struct MapSummary {
  struct Layer {
    std::string name{};
    std::uint64_t tiles = 0;
    std::uint64_t gid_sum = 0;
    std::uint64_t flipped = 0;
  };

  bool infinite = false;
  Vec2 tile_size{};
  std::vector<Layer> layers{};
  std::size_t objects = 0;
  /// The Tiled project that supplies the classes, or "".
  std::string project{};
};

struct ClassUsage {
  std::size_t tiles = 0;
  /// The default gid and layer for a mode that sets a tile by its class alone.
  sim::Gid gid = 0;
  std::uint32_t layer = 0;
};

struct LeaderboardDef {
  std::string name{};
  std::string title{};
  bool lowest_is_best = false;
  /// Its scores are seconds.
  bool time = false;
};

struct Game {
  std::shared_ptr<const sim::CompiledWorld> compiled{};
  /// The compressed `WorldDef` that is sent to clients, and its SHA-256.
  std::string packed{};
  std::string hash{};
  /// A hash of all its files but the rules in Lua. If two games have the same, only their rules differ.
  std::uint64_t world_digest = 0;
  std::filesystem::path file{};
  /// Its map as the game file names it, or "" if it has only a `size`.
  std::string map_name{};
  /// The same game with each of its maps, in the file's order. They are all freed together, so a copy
  /// of one must be given a list of its own.
  std::vector<const Game*> maps{};
  /// Whether a new round is on the next map, and not on the first.
  bool rotates_maps = true;

  /// The version that the game file states.
  int format = 1;
  /// A key that a client of release 0.1 cannot play without, such as `"joints" of "gate"`, or "".
  std::string newer_key{};
  std::string name{};
  /// The name of a mode in C++, or of one of the `lua_files`.
  std::string mode = "sandbox";
  std::string mode_place{};
  /// The entries of `[rules]`.
  std::vector<ConfigNode> rules{};
  /// Empty unless the mode is a script.
  LuaFiles lua_files{};

  /// The number of kinds that the file declares, which come first in the list. The rest are their variants.
  std::size_t declared_kinds = 0;
  std::vector<sim::KindIndex> player_kinds{};
  int min_players = 1;
  int max_players = 64;
  std::optional<float> view_range{};
  bool spectators_see_all = false;
  std::optional<std::int32_t> respawn{};  ///< In ticks.
  std::int32_t max_rewind = 0;            ///< In ticks.
  RoundTiming round{};
  /// Bots keep a match at this many players.
  int bot_fill = 0;
  std::vector<LeaderboardDef> leaderboards{};

  std::vector<Spawn> spawns{};
  std::vector<Placement> placements{};
  std::vector<MapObject> objects{};
  /// The index in `objects` for each Tiled id.
  std::map<std::int64_t, std::size_t> object_indices{};
  std::vector<ClassUsage> class_usage{};
  std::optional<MapSummary> map{};
  /// Those of all its maps.
  std::vector<std::string> warnings{};
  /// Warnings of what this map does not use. They become `warnings` only if every map has them.
  std::vector<std::string> unused{};
  /// The map's images that clients will not get, each with the reason.
  std::vector<std::string> images_left_out{};

  const sim::WorldDef& def() const { return compiled->def(); }
  bool has_lua_rules() const { return !lua_files.empty(); }
};

/// The same game with the map of this name, which may be given without its ending. Null if there is none.
std::shared_ptr<const Game> with_map(const std::shared_ptr<const Game>& game, std::string_view name);
/// The same, but it throws an `Error` if there is none.
std::shared_ptr<const Game> require_map(const std::shared_ptr<const Game>& game, std::string_view name);
/// The game with the map of its next round.
std::shared_ptr<const Game> with_next_map(const std::shared_ptr<const Game>& game);

/// Finds the bodies that a round starts with, as joints name them.
class PlacementIndex {
 public:
  explicit PlacementIndex(const Game& game);
  /// Null for the map, or if there is no such body.
  const Placement* other_end(const sim::JointPlan& plan) const;

 private:
  std::map<std::int64_t, const Placement*> by_tag_;
  std::map<std::size_t, const Placement*> by_object_;
};

/// Returns the game with its first map. Throws an `Error` with the file and the line.
std::shared_ptr<const Game> load_game(const std::filesystem::path& file, const Extensions& extensions = {});
/// Like `load_game`, but uses `text` as the content of `file`.
std::shared_ptr<const Game> compile_game(std::string_view text, const std::filesystem::path& file,
                                         const Extensions& extensions = {});

}  // namespace tilewire::content
