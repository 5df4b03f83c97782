#include "host/web/gzip_cache.hpp"

#include <zlib.h>

#include <algorithm>

#include "net/crypto/crypto.hpp"

namespace tilewire::host::web {
namespace {

/// Adding 16 to the size of the window asks zlib for the gzip format.
constexpr int gzip_window_bits = MAX_WBITS + 16;

std::shared_ptr<const std::string> gzip(Body content) {
  std::string plain;
  if (!content.take(static_cast<std::size_t>(content.size()), plain)) return nullptr;
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzip_window_bits, MAX_MEM_LEVEL,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    return nullptr;
  std::string compressed(deflateBound(&stream, plain.size()), '\0');
  stream.next_in = net::as_unsigned(plain.data());
  stream.avail_in = static_cast<uInt>(plain.size());
  stream.next_out = net::as_unsigned(compressed.data());
  stream.avail_out = static_cast<uInt>(compressed.size());
  const bool done = deflate(&stream, Z_FINISH) == Z_STREAM_END;
  const std::size_t size = stream.total_out;
  deflateEnd(&stream);
  return done ? std::make_shared<const std::string>(compressed.data(), size) : nullptr;
}

}  // namespace

std::shared_ptr<const std::string> GzipCache::get(const std::string& file, const std::string& version,
                                                  Body content) {
  const auto found = std::ranges::find_if(
      entries_, [&](const Entry& entry) { return entry.file == file && entry.version == version; });
  if (found != entries_.end()) {
    entries_.splice(entries_.begin(), entries_, found);
    return found->compressed;
  }
  entries_.remove_if([&](const Entry& entry) { return entry.file == file && !entry.is_in_use(); });
  if (!can_make_room(content.size())) return nullptr;
  std::shared_ptr<const std::string> compressed = gzip(std::move(content));
  if (!compressed) return nullptr;
  entries_.push_front({file, version, compressed});
  evict_unused();
  return compressed;
}

std::size_t GzipCache::bytes() const {
  std::size_t total = 0;
  for (const Entry& entry : entries_) total += entry.compressed->size();
  return total;
}

bool GzipCache::can_make_room(std::uint64_t bytes) const {
  std::size_t files = 1;
  for (const Entry& entry : entries_) {
    if (!entry.is_in_use()) continue;
    bytes += entry.compressed->size();
    ++files;
  }
  return bytes <= max_bytes_ && files <= max_files;
}

void GzipCache::evict_unused() {
  std::size_t total = bytes();
  auto entry = entries_.end();
  while (entry != entries_.begin() && (total > max_bytes_ || entries_.size() > max_files)) {
    if ((--entry)->is_in_use()) continue;
    total -= entry->compressed->size();
    entry = entries_.erase(entry);
  }
}

}  // namespace tilewire::host::web
