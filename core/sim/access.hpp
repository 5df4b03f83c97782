// Tilewire's own way to what the public classes keep from their users.
#pragma once

#include <utility>

#include "tilewire/settings.hpp"

namespace tilewire {

struct Access {
  template <class T, class... Arguments>
  static T make(Arguments&&... arguments) {
    return T(std::forward<Arguments>(arguments)...);
  }

  static void refuse_unread(const Settings& settings) { settings.refuse_unread(); }

  template <class Categories>
  static auto names_and_bits(const Categories& categories) {
    return std::pair(categories.names_, categories.bits_);
  }
};

}  // namespace tilewire
