// Worlds by their hash, so that a client downloads each once.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace tilewire::sdk {

class WorldCache {
 public:
  /// With no folder, it has only the worlds that other clients of this process are using.
  explicit WorldCache(std::string folder);

  std::vector<std::string> hashes() const;
  /// The packed world that a server has sent, or has left out because it is here. Throws an `Error` if it
  /// does not match its hash.
  const std::string& take(const std::string& hash, std::string packed);

 private:
  std::string folder_;
  /// All that may be offered, and after `take` only the one in use.
  std::map<std::string, std::shared_ptr<const std::string>> worlds_;
};

}  // namespace tilewire::sdk
