// A uniform grid of small boxes, which is cheap to build again in every tick.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "sim/math/geometry.hpp"

namespace tilewire::sim {

class SpatialHash {
 public:
  void clear();
  /// The boxes are numbered from 0, in the order in which they are added.
  void add(const Rect& box);
  /// Call it after the last `add`, and before `visit`.
  void build();

  const Rect& box(std::uint32_t index) const { return entries_[index].box; }
  /// Calls `found` with the number of each box that overlaps an area, maybe more than once.
  template <class Found>
  void visit(const Rect& area, Found found) const {
    const Cell first = cell_at({area.x - largest_side_, area.y - largest_side_});
    const Cell last = cell_at({area.right(), area.bottom()});
    if (std::int64_t{last.x - first.x + 1} * (last.y - first.y + 1) > std::ssize(entries_)) {
      for (std::uint32_t index = 0; index < entries_.size(); ++index) {
        if (overlap(entries_[index].box, area)) found(index);
      }
      return;
    }
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        for (std::uint32_t index = heads_[bucket_of({x, y})]; index != no_entry;
             index = entries_[index].next) {
          if (overlap(entries_[index].box, area)) found(index);
        }
      }
    }
  }

 private:
  static constexpr std::uint32_t no_entry = UINT32_MAX;

  /// It is in the list of the cell that holds its top left corner.
  struct Entry {
    Rect box{};
    std::uint32_t next = no_entry;
  };

  static Cell cell_at(Vec2 point) {
    constexpr float cell_size = 2;
    constexpr float furthest = 1 << 20;
    // The offset makes the number positive, so that the conversion rounds it down.
    const auto index = [](float at) {
      return static_cast<int>(std::clamp<double>(at, -furthest, furthest) / cell_size + furthest);
    };
    return {index(point.x), index(point.y)};
  }
  std::size_t bucket_of(Cell cell) const {
    constexpr std::uint32_t row_stride = 2654435761;
    return (static_cast<std::uint32_t>(cell.x) + (static_cast<std::uint32_t>(cell.y) * row_stride >> 8)) &
           (heads_.size() - 1);
  }

  std::vector<Entry> entries_;
  /// The first entry of each bucket. Their number is a power of two.
  std::vector<std::uint32_t> heads_;
  float largest_side_ = 0;
};

}  // namespace tilewire::sim
