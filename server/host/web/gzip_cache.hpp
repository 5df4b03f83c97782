// Compresses each version of a file once, and keeps the results that were used most recently. A result
// that a response still holds counts towards the limits, because evicting it would free no memory.
#pragma once

#include <list>

#include "host/web/response.hpp"

namespace tilewire::host::web {

class GzipCache {
 public:
  static constexpr std::size_t max_files = 1024;

  explicit GzipCache(std::size_t max_bytes) : max_bytes_(max_bytes) {}

  /// `content` is read only if this version of the file is not cached. Returns null if it cannot be read,
  /// or if the results in use leave no room for it.
  std::shared_ptr<const std::string> get(const std::string& file, const std::string& version, Body content);
  std::size_t bytes() const;

 private:
  struct Entry {
    std::string file;
    std::string version;
    std::shared_ptr<const std::string> compressed;

    bool is_in_use() const { return compressed.use_count() > 1; }
  };

  bool can_make_room(std::uint64_t bytes) const;
  void evict_unused();

  std::size_t max_bytes_;
  /// The one that was used last is first.
  std::list<Entry> entries_;
};

}  // namespace tilewire::host::web
