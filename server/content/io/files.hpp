// Reads a game's files, tolerating byte order marks, backslashes and wrong letter case in paths.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tilewire::content {

inline constexpr std::size_t max_file_bytes = std::size_t{64} << 20;

/// Throws an `Error` that names the file and the cause.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes = max_file_bytes);
/// Like `read_file`, but strips a byte order mark.
std::string read_text(const std::filesystem::path& path, std::size_t max_bytes = max_file_bytes);

/// Throws an `Error` for a pipe or a device, so that a map cannot make the server block on reading one.
void require_plain_file(const std::filesystem::path& path);

/// Resolves a path that is written in the file `from`. Accepts backslashes, and letter case that differs from
/// the file on disk.
std::filesystem::path resolve(const std::filesystem::path& from, std::string reference);

/// The folder that a file is in, as an absolute path with no symbolic links.
std::filesystem::path folder_of(const std::filesystem::path& file);
/// Whether a path leads into a folder that `folder_of` has returned, once its symbolic links are followed.
bool is_inside(const std::filesystem::path& path, const std::filesystem::path& folder);

/// Changes only the letters of ASCII.
std::string lower_case(std::string_view text);

}  // namespace tilewire::content
