#include "content/assets.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "content/io/base64.hpp"
#include "content/io/files.hpp"
#include "content/io/lua_files.hpp"

namespace tilewire::content {
namespace {

bool is_picture(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.size() < 16) return false;
  const bool bitmap = bytes.starts_with("BM") && bytes.substr(6, 4) == "\0\0\0\0"sv;
  const bool webp = bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
  return bitmap || webp || bytes.starts_with("\x89PNG\r\n\x1a\n") || bytes.starts_with("\xFF\xD8\xFF") ||
         bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a");
}

bool is_audio(std::string_view bytes) {
  if (bytes.size() < 16) return false;
  const bool wave = bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WAVE";
  // An MP3 file without a tag begins with a frame: eleven ones, the version, and the bits for layer III.
  const bool mp3_frame = bytes.starts_with('\xFF') && (static_cast<unsigned char>(bytes[1]) & 0xE6) == 0xE2;
  const bool mp3_tag = bytes.starts_with("ID3") && bytes[3] >= 2 && bytes[3] <= 4;
  return wave || mp3_frame || mp3_tag || bytes.starts_with("OggS");
}

std::string read_image_bytes(const tiled::Image& image, std::size_t most) {
  if (!image.path.empty()) {
    require_plain_file(image.path);
    return read_file(image.path, most);
  }
  if (image.embedded.empty()) throw Error(image.place + ": the image has neither a file nor embedded data");
  std::optional<std::string> bytes = decode_base64(image.embedded);
  if (!bytes) throw Error(image.place + ": the embedded image is not Base64");
  if (bytes->size() > most)
    throw Error(fmt::format("{}: the embedded image is over the limit of {} bytes", image.place, most));
  return std::move(*bytes);
}

/// The end of the error for a missing file. It suggests a file with a similar name, if there is one.
std::string similar_file(const std::filesystem::path& path) {
  constexpr std::size_t max_files_compared = 4096;
  std::vector<std::string> names;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder_of(path), ignored)) {
    if (names.size() == max_files_compared) break;
    names.push_back(entry.path().filename().string());
  }
  std::ranges::sort(names);
  const std::string* meant = sim::near_miss(path.filename().string(), names);
  return meant != nullptr ? fmt::format("; did you mean \"{}\"?", *meant) : "";
}

}  // namespace

std::filesystem::path Assets::path_in_game_folder(const ConfigNode& file) const {
  std::filesystem::path path = resolve(game_file_, file.text());
  if (!is_inside(path, folder_of(game_file_)))
    file.refuse(fmt::format("names \"{}\", which is outside the folder of the game file", file.text()));
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
    file.refuse(fmt::format("names \"{}\", and there is no such file{}", file.text(), similar_file(path)));
  return path;
}

std::string Assets::script_name(const ConfigNode& file) const {
  if (!names_a_script(file.text())) file.refuse("must name a file that ends in .lua");
  namespace fs = std::filesystem;
  std::string name = fs::absolute(path_in_game_folder(file))
                         .lexically_normal()
                         .lexically_relative(fs::absolute(game_file_).lexically_normal().parent_path())
                         .generic_string();
  if (name.size() > sim::max_script_name_bytes)
    file.refuse(fmt::format("has a path of over {} bytes", sim::max_script_name_bytes));
  return name;
}

std::uint32_t Assets::script_named(const ConfigNode& file) {
  const std::string name = script_name(file);
  const auto known = std::ranges::find(scripts_, name, &sim::Script::name);
  if (known != scripts_.end()) return static_cast<std::uint32_t>(known - scripts_.begin());
  if (scripts_.size() == sim::max_scripts)
    file.refuse(
        fmt::format("is a script too many: a game may have {} controllers and vetoes", sim::max_scripts));
  scripts_.push_back(
      {name, file.located([&] { return read_text(resolve(game_file_, name), sim::max_script_bytes); })});
  return static_cast<std::uint32_t>(scripts_.size() - 1);
}

const std::string& Assets::base_of_controller(std::uint32_t script) {
  if (!bases_.contains(script)) bases_.emplace(script, sim::base_of(*sim::load_script(scripts_[script])));
  return bases_.at(script);
}

std::uint32_t Assets::add_image(const tiled::Image& image) {
  std::string bytes = read_image_bytes(image, std::min(max_image_bytes, max_art_bytes - image_bytes_));
  if (!is_picture(bytes)) {
    throw Error((image.path.empty() ? image.place + ": the embedded image" : image.path.string() + ": it") +
                " is not a PNG, JPEG, GIF, BMP or WebP picture");
  }
  image_bytes_ += bytes.size();
  if (image.transparent_colour != 0) {
    transparent_colours_.resize(images_.size());
    transparent_colours_.push_back(image.transparent_colour);
  }
  images_.push_back(std::move(bytes));
  return static_cast<std::uint32_t>(images_.size() - 1);
}

std::optional<std::uint32_t> Assets::image_of_map(const std::optional<tiled::Image>& image) {
  if (!image) return std::nullopt;
  const auto load_once = [&](auto& known, const auto& key) {
    const auto [entry, is_new] = known.try_emplace(key);
    try {
      if (is_new) entry->second = add_image(*image);
    } catch (const Error& failure) {
      left_out_.emplace_back(failure.what());
    }
    return entry->second;
  };
  return image->path.empty() ? load_once(embedded_images_, &*image)
                             : load_once(image_files_, std::pair{image->path, image->transparent_colour});
}

std::uint32_t Assets::image_named(const ConfigNode& file) {
  if (const auto known = named_images_.find(file.text()); known != named_images_.end()) return known->second;
  const tiled::Image image{.path = path_in_game_folder(file)};
  const auto loaded = image_files_.find({image.path, 0});
  const std::optional<std::uint32_t> shared = loaded != image_files_.end() ? loaded->second : std::nullopt;
  return named_images_[file.text()] = shared ? *shared : file.located([&] { return add_image(image); });
}

std::uint32_t Assets::add_sound(const std::string& name, const ConfigNode& file) {
  if (name.empty() || name.size() > sim::max_label_bytes)
    file.refuse(fmt::format("needs a name of 1 to {} bytes", sim::max_label_bytes));
  if (sounds_.size() == sim::max_sounds)
    file.refuse(fmt::format("is a sound too many: the limit is {}", sim::max_sounds));
  const std::filesystem::path path = path_in_game_folder(file);
  std::string bytes = file.located([&] { return read_file(path, sim::max_sound_bytes); });
  if (!is_audio(bytes))
    file.refuse(fmt::format("names \"{}\", which is not an Ogg, WAV or MP3 sound", file.text()));
  if (audio_bytes_ + bytes.size() > max_audio_bytes)
    file.refuse(fmt::format("takes the game's sounds over the limit of {} bytes in all", max_audio_bytes));
  audio_bytes_ += bytes.size();
  const auto index = static_cast<std::uint32_t>(sounds_.size());
  sounds_.push_back({name, std::move(bytes)});
  named_sounds_.try_emplace(file.text(), index);
  return named_sounds_[name] = index;
}

void Assets::declare_sound(const ConfigNode& entry) { add_sound(entry.key, entry); }

std::uint32_t Assets::sound_named(const ConfigNode& name) {
  if (const auto known = named_sounds_.find(name.text()); known != named_sounds_.end()) return known->second;
  if (name.text().find('.') != std::string::npos) return add_sound(name.text(), name);
  // With no dot it is not meant as a file.
  std::vector<std::string> names(sounds_.size());
  std::ranges::transform(sounds_, names.begin(), &sim::Sound::name);
  return static_cast<std::uint32_t>(name.name_in("sound", names));
}

void Assets::move_into(sim::WorldDef& def) {
  def.map.images = std::move(images_);
  def.map.transparent_colours = std::move(transparent_colours_);
  def.sounds = std::move(sounds_);
  def.scripts = std::move(scripts_);
}

}  // namespace tilewire::content
