// Loads the images, sounds and scripts that clients get. A file is sent only if its content is an image or a
// sound, or if it is a Lua file of the game, so that a map or a game file from a third party cannot leak
// others.
#pragma once

#include <filesystem>
#include <map>

#include "content/config/config_node.hpp"
#include "content/tiled/map.hpp"

namespace tilewire::content {

inline constexpr std::size_t max_image_bytes = std::size_t{16} << 20;
inline constexpr std::size_t max_art_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_audio_bytes = std::size_t{16} << 20;

/// Collects the files, each one once, and gives their indices.
class Assets {
 public:
  /// Paths in the game file are relative to `game_file`.
  explicit Assets(std::filesystem::path game_file = {}) : game_file_(std::move(game_file)) {}

  /// An image of the map, which must outlive this object. Returns nothing if clients will not get it.
  std::optional<std::uint32_t> image_of_map(const std::optional<tiled::Image>& image);
  /// The map's images that clients will not get, each with the reason.
  const std::vector<std::string>& images_left_out() const { return left_out_; }

  // These throw an `Error` with the node's place, unless it names a usable file in the game's folder.
  std::uint32_t image_named(const ConfigNode& file);
  /// Adds an entry of `[sounds]`.
  void declare_sound(const ConfigNode& entry);
  /// The node names an entry of `[sounds]`, or a file.
  std::uint32_t sound_named(const ConfigNode& name);
  /// The path of a Lua file, from the game's folder.
  std::string script_name(const ConfigNode& file) const;
  /// Adds a controller or a veto.
  std::uint32_t script_named(const ConfigNode& file);

  const std::vector<sim::Script>& scripts() const { return scripts_; }
  /// The `base` that a controller's script states, or "". Throws an `Error` for a mistake in the script.
  const std::string& base_of_controller(std::uint32_t script);

  /// Hands over all that has been loaded.
  void move_into(sim::WorldDef& def);

 private:
  std::filesystem::path path_in_game_folder(const ConfigNode& file) const;
  std::uint32_t add_image(const tiled::Image& image);
  std::uint32_t add_sound(const std::string& name, const ConfigNode& file);

  std::filesystem::path game_file_;
  std::vector<std::string> images_;
  std::vector<std::uint32_t> transparent_colours_;
  std::size_t image_bytes_ = 0;
  std::vector<std::string> left_out_;
  /// By path and transparent colour.
  std::map<std::pair<std::filesystem::path, std::uint32_t>, std::optional<std::uint32_t>> image_files_;
  std::map<const tiled::Image*, std::optional<std::uint32_t>> embedded_images_;
  std::map<std::string, std::uint32_t> named_images_;

  std::vector<sim::Sound> sounds_;
  std::size_t audio_bytes_ = 0;
  /// By name, and by the path as the game file writes it.
  std::map<std::string, std::uint32_t> named_sounds_;

  std::vector<sim::Script> scripts_;
  std::map<std::uint32_t, std::string> bases_;
};

}  // namespace tilewire::content
