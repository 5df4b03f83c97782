#include "content/io/file_log.hpp"

#include <sys/stat.h>

#include <bit>
#include <utility>

namespace tilewire::content {
namespace {

thread_local FileLog* innermost_log = nullptr;

}  // namespace

FileStamp FileStamp::of(const std::filesystem::path& path) {
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0) return {};
  return {{static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_ctim.tv_sec,
           status.st_ctim.tv_nsec},
          S_ISDIR(status.st_mode)};
}

FileLog::FileLog() : outer_(std::exchange(innermost_log, this)) {}

FileLog::~FileLog() { innermost_log = outer_; }

void FileLog::note_path(const std::filesystem::path& path) {
  for (FileLog* log = innermost_log; log != nullptr; log = log->outer_) {
    if (!log->files_.contains(path)) log->files_[path] = FileStamp::of(path);
  }
}

void FileLog::note_content(std::string_view bytes) {
  const std::uint64_t hash = std::hash<std::string_view>()(bytes);
  for (FileLog* log = innermost_log; log != nullptr; log = log->outer_)
    log->digest_ = std::rotl(log->digest_, 1) + hash;
}

}  // namespace tilewire::content
