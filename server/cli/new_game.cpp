#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "cli/commands.hpp"
#include "content/io/files.hpp"
#include "text.hpp"

namespace tilewire::cli {
namespace {

/// The copies belong to the user and can be edited, whatever the permissions of the installed files are.
void copy_files(const std::filesystem::path& from, const std::filesystem::path& to) {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(from)) {
    if (entry.is_directory()) continue;
    const std::filesystem::path target = to / entry.path().lexically_relative(from);
    std::error_code failure;
    std::filesystem::create_directories(target.parent_path(), failure);
    if (!failure && !(std::ofstream(target, std::ios::binary) << content::read_file(entry.path())).flush())
      failure = {errno, std::generic_category()};
    if (failure) throw Error(fmt::format("{}: it cannot be written: {}", target.string(), failure.message()));
  }
}

/// Hidden files, such as those of git, do not count.
bool is_new_or_empty(const std::filesystem::path& folder) {
  std::error_code failure;
  if (!std::filesystem::exists(folder, failure)) return true;
  const std::filesystem::directory_iterator entries(folder, failure);
  return !failure && std::all_of(begin(entries), end(entries), [](const auto& entry) {
    const std::string name = entry.path().filename().string();
    return name.starts_with('.') && name != ".luarc.json";
  });
}

std::string shell_word(const std::string& word) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./";
  if (word.find_first_not_of(plain) == std::string::npos) return word;
  std::string quoted = "'";
  for (const char letter : text::printable(word))
    quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return quoted + "'";
}

}  // namespace

void new_game(const std::filesystem::path& folder, const std::string& template_name,
              const std::string& program) {
  sim::require_name("template", template_name, std::vector<std::string>{"top-down", "platformer", "racing"});
  const std::filesystem::path templates = shipped_folder("templates", "templates");
  if (std::error_code ignored; !std::filesystem::is_directory(templates / template_name, ignored))
    throw Error(
        fmt::format("{}: the templates are missing. They are installed with the stock tilewire-server",
                    templates.string()));
  if (folder.empty() || !is_new_or_empty(folder))
    throw Error(fmt::format("{}: it is not an empty folder, so choose a new name", folder.string()));
  copy_files(templates / "common", folder);
  copy_files(templates / template_name, folder);
  fmt::print(
      "{1} is a new {2} game. To play it, run this and open the link that it prints:\n\n"
      "  {0} dev {1}\n\n"
      "Then edit rules.lua, game.toml or map.tmx, and save. `{0} test {1}` runs its tests.\n",
      program, shell_word(folder.string()), template_name);
}

}  // namespace tilewire::cli
