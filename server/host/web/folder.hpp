// Finds what a request's path names inside a folder, and never anything outside it.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace tilewire::host::web {

/// `path` begins with a slash, and its percent escapes are already decoded. The result exists, and has no
/// symbolic link in it. There is none if a name on the way begins with a dot, or if a link leads out of the
/// folder.
std::optional<std::filesystem::path> find_in_folder(const std::filesystem::path& folder,
                                                    std::string_view path);

/// The places where Tilewire's own web files may be, with the most likely first.
std::vector<std::filesystem::path> built_in_folders();

}  // namespace tilewire::host::web
