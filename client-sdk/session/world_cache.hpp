// Caches packed worlds by their SHA-256 hash, so that a client downloads each world only once.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace tilewire::sdk {

class WorldCache {
 public:
  /// If `folder` is empty, the cache has only the worlds that other clients in this process are using.
  explicit WorldCache(std::string folder);

  /// The hashes that the client lists in its hello, so that the server can skip sending those worlds.
  std::vector<std::string> hashes() const;
  /// Returns the cached world with this hash, or else stores and returns `packed`. Throws an `Error` if
  /// `packed` is needed and does not match the hash.
  const std::string& take(const std::string& hash, std::string packed);

 private:
  std::string folder_;
  /// Before `take`, all cached worlds. After it, only the world in use.
  std::map<std::string, std::shared_ptr<const std::string>> worlds_;
};

}  // namespace tilewire::sdk
