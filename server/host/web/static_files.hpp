// Answers requests with the files of a folder, with compression, revalidation and byte ranges. It waits for
// the disk and for zlib, so do not call it on the I/O thread.
#pragma once

#include "host/web/gzip_cache.hpp"

namespace tilewire::host::web {

class StaticFiles {
 public:
  /// A larger file is sent as it is.
  static constexpr std::size_t max_compressed_file_bytes = std::size_t{32} << 20;
  static constexpr std::size_t max_cache_bytes = std::size_t{64} << 20;

  Response respond(const std::filesystem::path& folder, const http::Request& request);

 private:
  Response respond_with_file(const std::filesystem::path& path, const http::Request& request);

  GzipCache cache_{max_cache_bytes};
};

}  // namespace tilewire::host::web
