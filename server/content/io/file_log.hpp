// Notes which files a game is made of while it loads, so that they can be watched for changes.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string_view>

namespace tilewire::content {

/// What tells one version of a file from another. It is all zeros for a file that does not exist.
struct FileStamp {
  /// The inode changes when an editor saves by renaming. Then come the size, and the time of the last change.
  std::array<std::int64_t, 4> facts{};
  bool is_folder = false;

  static FileStamp of(const std::filesystem::path& path);
  bool operator==(const FileStamp&) const = default;
};

using FileStamps = std::map<std::filesystem::path, FileStamp>;

/// While one exists, it hears of every file that its thread looks for or reads. Logs can be nested.
class FileLog {
 public:
  FileLog();
  ~FileLog();
  FileLog(const FileLog&) = delete;
  FileLog& operator=(const FileLog&) = delete;

  /// Call it before reading, so that a change during the read is noticed later.
  static void note_path(const std::filesystem::path& path);
  static void note_content(std::string_view bytes);

  const FileStamps& files() const { return files_; }
  /// A hash of all that has been read so far.
  std::uint64_t digest() const { return digest_; }

 private:
  FileLog* outer_;
  FileStamps files_;
  std::uint64_t digest_ = 0;
};

}  // namespace tilewire::content
