// Reading the files that a game is made of, as people save and name them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tilewire::content {

inline constexpr std::size_t max_file_bytes = std::size_t{64} << 20;

/// Throws an `Error` that names the file and the cause.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes = max_file_bytes);
/// The same, without a byte order mark.
std::string read_text(const std::filesystem::path& path, std::size_t max_bytes = max_file_bytes);

/// Throws an `Error` for a pipe or a device, which a map must not make the server wait on.
void require_plain_file(const std::filesystem::path& path);

/// The file that `from` refers to. It takes backslashes, and letter case that differs from the file on disk.
std::filesystem::path resolve(const std::filesystem::path& from, std::string reference);

std::string lower_case(std::string_view text);

}  // namespace tilewire::content
