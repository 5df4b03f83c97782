// A spatial index of boxes that do not move. It is Box2D's bounding volume hierarchy, without Box2D's types.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "tilewire/types.hpp"

class b2DynamicTree;  // NOLINT(readability-identifier-naming)

namespace tilewire::sim {

class BoxTree {
 public:
  /// What a box stands for: an id, an index or an address.
  using Item = std::uintptr_t;
  enum class Leaf : std::int32_t {};

  BoxTree();
  BoxTree(BoxTree&&) noexcept;
  BoxTree& operator=(BoxTree&&) noexcept;
  ~BoxTree();

  Leaf insert(const Rect& box, Item item);
  void erase(Leaf leaf);
  std::size_t size() const { return size_; }
  /// The items whose boxes overlap an area, and maybe some that are within 0.1 tile of it. The list is valid
  /// until the next call.
  const std::vector<Item>& find(const Rect& area) const;

 private:
  std::unique_ptr<b2DynamicTree> tree_;
  std::size_t size_ = 0;
  mutable std::vector<Item> found_;
};

}  // namespace tilewire::sim
