// The memory behind the C API's results. All that is put into an arena is freed together.
#pragma once

#include <cstdint>
#include <iterator>
#include <memory_resource>
#include <string>
#include <string_view>
#include <type_traits>

#include "tilewire/tilewire.h"

namespace tilewire::c_api {

/// Refers to a string that outlives the result, without copying it.
inline tw_string borrowed(const std::string& text) {
  return {text.c_str(), static_cast<std::uint32_t>(text.size())};
}

class Arena {
 public:
  void clear() { memory_.release(); }

  template <class Item>
  const Item* keep(const Item& item) {
    return new (allocate<Item>(1)) Item(item);
  }

  tw_string string(std::string_view text) {
    char* copy = allocate<char>(text.size() + 1);
    copy[text.copy(copy, text.size())] = '\0';
    return {copy, static_cast<std::uint32_t>(text.size())};
  }

  /// Makes an array of what `convert` returns for each item.
  template <class Range, class Convert>
  tw_array array(const Range& range, Convert convert) {
    using Item = std::remove_cvref_t<decltype(convert(*std::begin(range)))>;
    Item* items = allocate<Item>(std::size(range));
    std::uint32_t count = 0;
    for (const auto& each : range) new (items + count++) Item(convert(each));
    return {items, count, sizeof(Item)};
  }

 private:
  template <class Item>
  Item* allocate(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<Item>);
    return count == 0 ? nullptr : static_cast<Item*>(memory_.allocate(count * sizeof(Item), alignof(Item)));
  }

  std::pmr::monotonic_buffer_resource memory_;
};

}  // namespace tilewire::c_api
