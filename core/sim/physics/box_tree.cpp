#include "sim/physics/box_tree.hpp"

#include <box2d/b2_dynamic_tree.h>

#include <bit>

#include "sim/physics/fixtures.hpp"

namespace tilewire::sim {
namespace {

struct ItemCollector {
  // NOLINTNEXTLINE(readability-identifier-naming): Box2D calls it by this name.
  bool QueryCallback(int32 leaf) const {
    items->push_back(std::bit_cast<BoxTree::Item>(tree->GetUserData(leaf)));
    return true;
  }

  const b2DynamicTree* tree;
  std::vector<BoxTree::Item>* items;
};

}  // namespace

BoxTree::BoxTree() : tree_(std::make_unique<b2DynamicTree>()) {}
BoxTree::BoxTree(BoxTree&&) noexcept = default;
BoxTree& BoxTree::operator=(BoxTree&&) noexcept = default;
BoxTree::~BoxTree() = default;

BoxTree::Leaf BoxTree::insert(const Rect& box, Item item) {
  ++size_;
  return Leaf{tree_->CreateProxy(to_box2d(box), std::bit_cast<void*>(item))};
}

void BoxTree::erase(Leaf leaf) {
  --size_;
  tree_->DestroyProxy(number(leaf));
}

const std::vector<BoxTree::Item>& BoxTree::find(const Rect& area) const {
  found_.clear();
  const ItemCollector collector{tree_.get(), &found_};
  if (size_ > 0) tree_->Query(&collector, to_box2d(area));
  return found_;
}

}  // namespace tilewire::sim
