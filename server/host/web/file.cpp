#include "host/web/file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

namespace tilewire::host::web {

std::shared_ptr<const File> File::open(const std::filesystem::path& path, std::error_code& failure) {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY);
  if (descriptor < 0) {
    failure = {errno, std::generic_category()};
    return nullptr;
  }
  const std::shared_ptr<File> file(new File(descriptor));
  struct stat status{};
  if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
    failure = std::make_error_code(std::errc::no_such_file_or_directory);
    return nullptr;
  }
  file->size_ = static_cast<std::uint64_t>(status.st_size);
  // A tool can set the time of modification back, but not the time of the last change of status.
  file->version_ =
      fmt::format("{:x}-{:x}-{:x}", status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
  return file;
}

File::~File() { ::close(descriptor_); }

bool File::read(std::uint64_t offset, std::size_t count, std::string& out) const {
  out.resize(out.size() + count);
  while (count > 0) {
    const ssize_t got =
        pread(descriptor_, out.data() + out.size() - count, count, static_cast<off_t>(offset));
    if (got <= 0) return false;
    offset += static_cast<std::uint64_t>(got);
    count -= static_cast<std::size_t>(got);
  }
  return true;
}

}  // namespace tilewire::host::web
