#include "content/tiled/project.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "content/io/files.hpp"
#include "tilewire/types.hpp"

namespace tilewire::content::tiled {
namespace {

constexpr int max_folders_searched = 64;
constexpr std::size_t max_files_in_folder = 100'000;

/// Sorted by name.
std::vector<std::filesystem::path> projects_in(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> found;
  std::error_code failure;
  std::filesystem::directory_iterator entry(folder, failure);
  for (std::size_t seen = 0; entry != end(entry) && seen < max_files_in_folder;
       entry.increment(failure), ++seen) {
    const std::string name = lower_case(entry->path().filename().string());
    // macOS keeps a file's attributes in a second file, whose name starts with "._".
    if (name.ends_with(".tiled-project") && !name.starts_with("._") && entry->is_regular_file(failure))
      found.push_back(entry->path());
  }
  std::ranges::sort(found);
  return found;
}

std::vector<std::filesystem::path> nearest_projects(const std::filesystem::path& map_file) {
  std::filesystem::path folder = folder_of(map_file);
  for (int step = 0; step < max_folders_searched; ++step, folder = folder.parent_path()) {
    std::vector<std::filesystem::path> found = projects_in(folder);
    if (!found.empty() || !folder.has_relative_path()) return found;
  }
  return {};
}

}  // namespace

Project read_project(const std::filesystem::path& map_file, std::vector<std::string>& warnings) {
  const std::vector<std::filesystem::path> found = nearest_projects(map_file);
  if (found.empty()) return {};
  if (found.size() > 1) {
    warnings.push_back(fmt::format("{}: its folder has {} Tiled projects, and only this one is read",
                                   found.front().string(), found.size()));
  }
  try {
    return {found.front(), read_document(found.front(), "project")};
  } catch (const Error& failure) {
    warnings.push_back(fmt::format("{}, so the classes of this Tiled project are not used", failure.what()));
    return {};
  }
}

}  // namespace tilewire::content::tiled
