#include "host/web/folder.hpp"

#include <algorithm>

// tilewire/server.hpp defines it in a program that was built with an installed Tilewire. In any other program
// its address is null.
extern "C" [[gnu::weak]] const char* const tilewire_package_prefix;

namespace tilewire::host::web {
namespace {

/// This refuses "." and ".." as well as hidden files.
bool is_public_path(std::string_view path) {
  const auto is_forbidden = [](unsigned char byte) { return byte < ' ' || byte == 0x7F || byte == '\\'; };
  return path.starts_with('/') && path.find("/.") == std::string_view::npos &&
         path.find("//") == std::string_view::npos && std::ranges::none_of(path, is_forbidden);
}

/// Whether a symbolic link may lead to this path, which is relative to the served folder. In a volume of
/// Kubernetes, each file is a link into a folder with a name such as "..2030_01_02_03_04_05.678".
bool is_public_target(const std::string& path) {
  const bool in_volume = path.size() > 2 && path.starts_with("..") && path[2] >= '0' && path[2] <= '9';
  return is_public_path("/" + path.substr(in_volume ? 2 : 0));
}

}  // namespace

std::optional<std::filesystem::path> find_in_folder(const std::filesystem::path& folder,
                                                    std::string_view path) {
  if (!is_public_path(path)) return std::nullopt;
  // The folder is resolved each time, because a build or a deployment may replace it.
  std::error_code failure;
  const std::filesystem::path root = std::filesystem::canonical(folder, failure);
  if (failure) return std::nullopt;
  std::filesystem::path found = std::filesystem::canonical(root / path.substr(1), failure);
  if (failure) return std::nullopt;
  if (found != root && !is_public_target(found.lexically_relative(root).string())) return std::nullopt;
  return found;
}

std::vector<std::filesystem::path> built_in_folders() {
  std::error_code unknown;
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", unknown);
  std::vector<std::filesystem::path> folders{TILEWIRE_INSTALL_PREFIX, "/usr/local", "/usr"};
  if (&tilewire_package_prefix != nullptr) folders.insert(folders.begin(), tilewire_package_prefix);
  if (!unknown) folders.insert(folders.begin(), program.parent_path().parent_path());
  for (std::filesystem::path& prefix : folders) prefix /= "share/tilewire/web";
  return folders;
}

}  // namespace tilewire::host::web
