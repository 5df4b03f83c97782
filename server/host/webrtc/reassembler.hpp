// Joins the fragments of unordered SCTP messages. A message's fragments have consecutive TSNs, but may arrive
// in any order, or never.
#pragma once

#include <vector>

#include "host/webrtc/bytes.hpp"

namespace tilewire::host::webrtc {

class Reassembler {
 public:
  /// When this many fragments are waiting, the oldest is dropped to make room.
  static constexpr std::size_t max_fragments = 8;

  /// `flags` are those of the DATA chunk. If the fragment completes a message, that goes to `on_message`.
  /// Returns false if anything was dropped: an old fragment, a duplicate, or a message that is too long.
  bool add(std::uint32_t tsn, std::uint8_t flags, std::string_view payload, const Sink& on_message);

 private:
  struct Fragment {
    std::uint32_t tsn = 0;
    std::uint8_t flags = 0;
    std::string payload{};
  };

  const Fragment* find(std::uint32_t tsn) const;
  /// Goes from a fragment by steps of 1 or -1 to the one that has `flag`. Null if one on the way is missing.
  const Fragment* find_end(std::uint32_t tsn, int step, std::uint8_t flag) const;

  /// In the order of their arrival.
  std::vector<Fragment> fragments_;
};

}  // namespace tilewire::host::webrtc
