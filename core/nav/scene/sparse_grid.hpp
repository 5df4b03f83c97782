// A grid without bounds, which takes memory only for the parts that are used.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <unordered_map>

#include "tilewire/types.hpp"

namespace tilewire::nav {

/// References to its items stay valid as long as the grid.
template <class Item>
class SparseGrid {
 public:
  Item& operator[](Cell cell) {
    if (Item* found = find(cell)) return *found;
    return (*(pages_[key_of(cell)] = std::make_unique<Page>()))[index_of(cell)];
  }

  /// Null if nothing near the cell has been used.
  Item* find(Cell cell) const {
    Recent& recent =
        recent_[static_cast<std::size_t>((cell.x >> side_bits & 7) | (cell.y >> side_bits & 7) << 3)];
    if (const std::uint64_t key = key_of(cell); recent.page == nullptr || key != recent.key) {
      const auto found = pages_.find(key);
      if (found == pages_.end()) return nullptr;
      recent = {key, found->second.get()};
    }
    return &(*recent.page)[index_of(cell)];
  }

  /// The number of items that it has memory for.
  std::size_t capacity() const { return pages_.size() * side * side; }

 private:
  static constexpr int side_bits = 5;
  static constexpr int side = 1 << side_bits;
  using Page = std::array<Item, std::size_t{side} * side>;

  struct Recent {
    std::uint64_t key = 0;
    Page* page = nullptr;
  };

  static std::uint64_t key_of(Cell cell) {
    return std::uint64_t{static_cast<std::uint32_t>(cell.x >> side_bits)} << 32 |
           static_cast<std::uint32_t>(cell.y >> side_bits);
  }
  static std::size_t index_of(Cell cell) {
    return static_cast<std::size_t>((cell.y & (side - 1)) * side + (cell.x & (side - 1)));
  }

  std::unordered_map<std::uint64_t, std::unique_ptr<Page>> pages_;
  /// A cache in front of the hash table, for 8 by 8 pages.
  mutable std::array<Recent, 64> recent_{};
};

}  // namespace tilewire::nav
