#include "session/kept_worlds.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "net/codec/too_large.hpp"
#include "net/codec/value_codec.hpp"
#include "net/crypto/backend.hpp"
#include "net/crypto/crypto.hpp"
#include "net/world/world_codec.hpp"

namespace tilewire::sdk {
namespace {

/// What an entry of a map takes besides its content.
constexpr std::size_t kept_entry_bytes = 256;
/// A server sends a world with more files whole.
constexpr std::size_t max_offered_files = 1024;

}  // namespace

sim::WorldDef KeptWorlds::load_whole(const std::string& hash, const std::string& packed) {
  worlds_.clear();
  files_.clear();
  sim::WorldDef def = net::unpack_world(packed, max_bytes_);
  if (def.map_title.empty()) return def;
  worlds_[hash] = packed;
  for (const std::string* file : net::files_of(def)) files_[net::sha256(*file)] = *file;
  return def;
}

std::vector<std::uint32_t> KeptWorlds::accept(Offer offer) {
  const auto is_hash = [](const std::string& hash) { return hash.size() == net::sha256_bytes; };
  net::require(is_hash(offer.world) && offer.files.size() <= max_offered_files &&
                   std::ranges::all_of(offer.files, is_hash),
               "offer of a world");
  offer_ = std::move(offer);
  received_bytes_ = 0;
  make_room();
  std::vector<std::uint32_t> missing;
  std::set<std::string_view> seen;
  for (std::uint32_t i = 0; i < offer_->files.size(); ++i) {
    if (seen.insert(offer_->files[i]).second && !files_.contains(offer_->files[i])) missing.push_back(i);
  }
  return missing;
}

std::size_t KeptWorlds::bytes() const {
  std::size_t total = 0;
  for (const auto* kept : {&worlds_, &files_}) {
    for (const auto& [hash, content] : *kept) total += kept_entry_bytes + hash.size() + content.size();
  }
  return total;
}

void KeptWorlds::make_room() {
  if (bytes() <= max_bytes_) return;
  const std::set<std::string_view> needed(offer_.value().files.begin(), offer_.value().files.end());
  worlds_.clear();
  std::erase_if(files_, [&](const auto& entry) { return !needed.contains(entry.first); });
}

void KeptWorlds::add_file(std::string bytes) {
  std::string hash = net::sha256(bytes);
  net::require(offer_ && sim::index_of(offer_->files, hash), "file of the world");
  received_bytes_ += kept_entry_bytes + bytes.size();
  if (received_bytes_ > max_bytes_) throw net::TooLarge("world", max_bytes_);
  files_[std::move(hash)] = std::move(bytes);
}

void KeptWorlds::add_world(std::string packed) { worlds_[offer_.value().world] = std::move(packed); }

sim::WorldDef KeptWorlds::load_offered() {
  const Offer offer = std::exchange(offer_, std::nullopt).value();
  sim::WorldDef def = net::unpack_world(worlds_.at(offer.world), max_bytes_);
  const std::vector<std::string*> places = net::files_of(def);
  net::require(places.size() == offer.files.size(), "world");
  std::size_t total = 0;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto file = files_.find(offer.files[i]);
    net::require(file != files_.end(), "file of the world");
    total += file->second.size();
    if (total > max_bytes_) throw net::TooLarge("world", max_bytes_);
    *places[i] = file->second;
  }
  return def;
}

}  // namespace tilewire::sdk
