// A regular file that is open for reading.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

namespace tilewire::host::web {

class File {
 public:
  /// Returns null, and says why in `failure`, if the path is not a regular file that can be read. A symbolic
  /// link at the end of the path is not followed.
  static std::shared_ptr<const File> open(const std::filesystem::path& path, std::error_code& failure);
  ~File();
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  /// The size when the file was opened.
  std::uint64_t size() const { return size_; }
  /// Hexadecimal text that changes when the file is edited or replaced.
  const std::string& version() const { return version_; }
  /// Appends `count` bytes to `out`. Returns false if they cannot be read, as when the file has shrunk.
  bool read(std::uint64_t offset, std::size_t count, std::string& out) const;

 private:
  explicit File(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
  std::uint64_t size_ = 0;
  std::string version_;
};

}  // namespace tilewire::host::web
