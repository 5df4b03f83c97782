// Rows of integers, each stored as its differences from the row before.
//
// A row starts with a mask, in which bit N is set if column N differs from what is expected. The differences
// of those columns follow. A column is expected to be as in the row before, and the id to be one more. Before
// the first row, all are 0.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "net/codec/value_codec.hpp"
#include "net/varint.hpp"

namespace tilewire::net {

/// It holds the row before, so each list needs a new one.
template <std::size_t Columns, std::size_t IdColumn>
class DeltaRows {
 public:
  using Row = std::array<std::int32_t, Columns>;

  DeltaRows() { advance({}); }

  Varints<Columns + 1> encode(const Row& row) const {
    std::int32_t mask = 0;
    for (std::size_t i = 0; i < Columns; ++i) mask |= row[i] != expected_[i] ? 1 << i : 0;
    Varints<Columns + 1> out;
    out.add(mask);
    for (std::size_t i = 0; i < Columns; ++i) {
      if (row[i] != expected_[i]) out.add(wrapping_difference(row[i], expected_[i]));
    }
    return out;
  }

  /// Call it when a row has been added to the list.
  void advance(const Row& row) {
    expected_ = row;
    expected_[IdColumn] = wrapping_sum(row[IdColumn], 1);
  }

  /// Calls `visit` with each row. Throws an `Error` that names `what` if the list is malformed.
  template <class Integers, class Visit>
  static void decode(const Integers& list, std::string_view what, Visit visit) {
    DeltaRows rows;
    for (auto next = list.begin(); next != list.end();) {
      const std::int32_t mask = *next++;
      require(mask >= 0 && mask < 1 << Columns, what);
      Row row = rows.expected_;
      for (std::size_t i = 0; i < Columns; ++i) {
        if ((mask >> i & 1) == 0) continue;
        require(next != list.end(), what);
        row[i] = wrapping_sum(row[i], *next++);
      }
      rows.advance(row);
      visit(row);
    }
  }

 private:
  Row expected_{};
};

}  // namespace tilewire::net
