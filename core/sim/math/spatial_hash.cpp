#include "sim/math/spatial_hash.hpp"

#include <bit>
#include <utility>

namespace tilewire::sim {

void SpatialHash::clear() {
  entries_.clear();
  largest_side_ = 0;
}

void SpatialHash::add(const Rect& box) {
  entries_.push_back({box});
  largest_side_ = std::max({largest_side_, box.width, box.height});
}

void SpatialHash::build() {
  constexpr std::size_t buckets_per_entry = 4;
  heads_.assign(std::bit_ceil(entries_.size() * buckets_per_entry), no_entry);
  for (std::uint32_t index = 0; index < entries_.size(); ++index) {
    Entry& entry = entries_[index];
    entry.next = std::exchange(heads_[bucket_of(cell_at({entry.box.x, entry.box.y}))], index);
  }
}

}  // namespace tilewire::sim
