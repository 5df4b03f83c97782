#include "content/io/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "content/io/file_log.hpp"
#include "tilewire/types.hpp"

namespace tilewire::content {
namespace {

namespace fs = std::filesystem;

fs::path in_any_case(const fs::path& folder, const fs::path& name) {
  std::error_code failure;
  if (fs::exists(folder / name, failure)) return folder / name;
  for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, failure)) {
    if (lower_case(entry.path().filename().string()) == lower_case(name.string()))
      return folder / entry.path().filename();
  }
  return folder / name;
}

}  // namespace

void require_plain_file(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_other(path, ignored)) throw Error(path.string() + ": this is not a plain file");
}

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  const auto refuse = [&](std::string_view why) { return Error(fmt::format("{}: {}", path.string(), why)); };
  FileLog::note_path(path);
  std::error_code failure;
  const fs::file_status status = fs::status(path, failure);
  if (!fs::exists(status)) throw refuse("there is no such file");
  if (fs::is_directory(status)) throw refuse("this is a folder, not a file");
  std::ifstream in(path, std::ios::binary);
  if (!in) throw refuse("it cannot be read: " + std::generic_category().message(errno));

  // A pipe has no size, so the limit is checked while reading.
  std::string bytes;
  std::string block(std::size_t{1} << 16, '\0');
  const bool too_large = fs::is_regular_file(status) && fs::file_size(path, failure) > max_bytes;
  while (!too_large && in && bytes.size() <= max_bytes) {
    in.read(block.data(), static_cast<std::streamsize>(block.size()));
    bytes.append(block, 0, static_cast<std::size_t>(in.gcount()));
  }
  if (too_large || bytes.size() > max_bytes)
    throw refuse(fmt::format("it is over the limit of {} bytes", max_bytes));
  FileLog::note_content(bytes);
  return bytes;
}

std::string read_text(const fs::path& path, std::size_t max_bytes) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::string text = read_file(path, max_bytes);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    throw Error(fmt::format("{}: it is saved as UTF-16; save it as UTF-8", path.string()));
  }
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  return text;
}

fs::path resolve(const fs::path& from, std::string reference) {
  std::ranges::replace(reference, '\\', '/');
  fs::path found = fs::path(reference).is_absolute() ? fs::path() : from.parent_path();
  for (const fs::path& step : fs::path(reference)) found = in_any_case(found, step);
  std::error_code failure;
  const fs::path tidy = found.lexically_normal();
  fs::path path = fs::exists(found, failure) && !fs::equivalent(found, tidy, failure) ? found : tidy;
  FileLog::note_path(path);
  // The file may yet be made, under a name with other capitals.
  if (!fs::exists(path, failure)) FileLog::note_path(folder_of(path));
  return path;
}

fs::path folder_of(const fs::path& file) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(file, ignored).parent_path(), ignored);
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  std::error_code ignored;
  const fs::path way = fs::weakly_canonical(fs::absolute(path, ignored), ignored).lexically_relative(folder);
  return !way.empty() && *way.begin() != "..";
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(),
                         [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
  return lower;
}

}  // namespace tilewire::content
