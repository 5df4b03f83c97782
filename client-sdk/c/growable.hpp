// Reads and fills the structs that a caller passes in. The caller may have been built with an older or a
// newer header, so its struct may be shorter or longer than ours.
//
// A new field must begin at or after the old size of its struct, and never in the padding at its end.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>

#include "tilewire/types.hpp"

namespace tilewire::c_api {

/// Fields that this version does not know become zero.
template <class Struct>
void write_defaults(Struct* target, std::size_t size, Struct defaults) {
  if (target == nullptr || size < sizeof defaults.size) return;
  defaults.size = static_cast<std::uint32_t>(size);
  std::memset(target, 0, size);
  std::memcpy(target, &defaults, std::min(size, sizeof defaults));
}

/// Returns the caller's struct, with the defaults for the fields that it lacks. `first_size` is the size that
/// the struct had when it was first released.
template <class Struct>
Struct read_growable(const Struct& given, Struct defaults, std::size_t first_size, const std::string& name) {
  constexpr std::size_t max_struct_bytes = 4096;
  if (given.size < first_size || given.size > max_struct_bytes)
    throw Error("the size of the tw_" + name + " is wrong: start it with tw_default_" + name);
  const std::span bytes(reinterpret_cast<const unsigned char*>(&given), given.size);
  const std::size_t known = std::min(bytes.size(), sizeof defaults);
  if (std::ranges::any_of(bytes.subspan(known), [](unsigned char byte) { return byte != 0; }))
    throw Error("the tw_" + name + " sets a field that this version of Tilewire does not have");
  std::memcpy(&defaults, bytes.data(), known);
  return defaults;
}

}  // namespace tilewire::c_api
