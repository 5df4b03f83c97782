// Keeps copies of datagrams. It reuses its memory, so in steady use it allocates nothing.
#pragma once

#include <string>
#include <vector>

#include "match/session/messages.hpp"

namespace tilewire::host::webrtc {

class DatagramBuffer {
 public:
  void push(const match::Datagram& datagram) {
    bytes_ += datagram.bytes;
    entries_.push_back({datagram.bytes.size(), datagram.from});
  }

  /// Appends the datagrams to `list`, oldest first. They are valid until this buffer changes.
  void append_to(std::vector<match::Datagram>& list) const {
    std::size_t offset = 0;
    for (const Entry& entry : entries_) {
      list.push_back({{bytes_.data() + offset, entry.size}, entry.from});
      offset += entry.size;
    }
  }

  void clear() {
    bytes_.clear();
    entries_.clear();
  }

  std::size_t size() const { return entries_.size(); }

 private:
  struct Entry {
    std::size_t size = 0;
    match::Endpoint from{};
  };

  std::string bytes_;
  std::vector<Entry> entries_;
};

}  // namespace tilewire::host::webrtc
