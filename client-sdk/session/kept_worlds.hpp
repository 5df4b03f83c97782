// In a game of several maps, keeps the worlds that a session has loaded, and their images and sounds. So each
// is downloaded only once.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/def/definition.hpp"

namespace tilewire::sdk {

class KeptWorlds {
 public:
  /// What the server says of the next world. Worlds and files are named by their SHA-256 hashes.
  struct Offer {
    std::string world{};
    std::vector<std::string> files{};
  };

  /// The methods throw `net::TooLarge` if one world takes more than `max_bytes`.
  explicit KeptWorlds(std::size_t max_bytes) : max_bytes_(max_bytes) {}

  /// Unpacks a world that has come whole.
  sim::WorldDef load_whole(const std::string& hash, const std::string& packed);

  /// Starts to put a world together. Returns the indices of the files that are missing.
  std::vector<std::uint32_t> accept(Offer offer);
  void drop_offer() { offer_.reset(); }
  bool has_offer() const { return offer_.has_value(); }
  bool has_offered_world() const { return worlds_.contains(offer_.value().world); }
  /// Throws an `Error` unless the offer lists this file.
  void add_file(std::string bytes);
  /// Takes the offered world, without its files.
  void add_world(std::string packed);
  /// Ends the offer. Throws an `Error` if a file has not come.
  sim::WorldDef load_offered();

 private:
  /// Forgets all that the offer does not need, if there is too much.
  void make_room();
  std::size_t bytes() const;

  std::size_t max_bytes_;
  std::map<std::string, std::string> worlds_;
  std::map<std::string, std::string> files_;
  std::optional<Offer> offer_;
  /// The bytes of the files that have come for this offer.
  std::size_t received_bytes_ = 0;
};

}  // namespace tilewire::sdk
