#include "host/webrtc/reassembler.hpp"

#include <algorithm>

#include "host/webrtc/sctp_packet.hpp"

namespace tilewire::host::webrtc {

const Reassembler::Fragment* Reassembler::find(std::uint32_t tsn) const {
  const auto found = std::ranges::find(fragments_, tsn, &Fragment::tsn);
  return found == fragments_.end() ? nullptr : &*found;
}

const Reassembler::Fragment* Reassembler::find_end(std::uint32_t tsn, int step, std::uint8_t flag) const {
  const Fragment* fragment = find(tsn);
  while (fragment != nullptr && (fragment->flags & flag) == 0)
    fragment = find(fragment->tsn + static_cast<std::uint32_t>(step));
  return fragment;
}

bool Reassembler::add(std::uint32_t tsn, std::uint8_t flags, std::string_view payload,
                      const Sink& on_message) {
  if (payload.size() > net::max_packet_bytes || find(tsn) != nullptr) return false;
  const bool had_room = fragments_.size() < max_fragments;
  if (!had_room) fragments_.erase(fragments_.begin());
  fragments_.push_back({tsn, flags, std::string(payload)});

  const Fragment* first = find_end(tsn, -1, first_fragment);
  const Fragment* last = find_end(tsn, 1, last_fragment);
  if (first == nullptr || last == nullptr) return had_room;
  const std::uint32_t first_tsn = first->tsn;
  const std::uint32_t count = last->tsn - first_tsn + 1;
  std::string message;
  for (std::uint32_t i = 0; i < count; ++i) message += find(first_tsn + i)->payload;
  std::erase_if(fragments_, [&](const Fragment& fragment) { return fragment.tsn - first_tsn < count; });
  if (message.size() > net::max_packet_bytes) return false;
  on_message(message);
  return had_room;
}

}  // namespace tilewire::host::webrtc
