// Cuts a stream into frames, each a 4-byte big-endian length and that many bytes, and queues them to be sent.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>

namespace tilewire::net {

class FrameReader {
 public:
  explicit FrameReader(std::size_t max_frame_bytes) : max_frame_bytes_(max_frame_bytes) {}

  void feed(std::string_view bytes);
  /// The next whole frame. It lasts until the next `feed`.
  std::optional<std::string_view> next();
  /// Whether a frame has claimed more than the limit. Nothing after it can be read.
  bool broken() const { return broken_; }

 private:
  std::size_t max_frame_bytes_;
  std::string buffer_;
  std::size_t taken_ = 0;
  bool broken_ = false;
};

/// Frames that wait for a stream to take them.
class FrameQueue {
 public:
  /// A replaceable frame is dropped when the next replaceable one comes, so a blocked stream holds only the
  /// newest snapshot. Returns whether that happened.
  bool push(std::string frame, bool replaceable);
  /// Everything, with the lengths put in.
  std::string take();
  bool empty() const { return frames_.empty(); }
  std::size_t bytes() const { return bytes_; }

 private:
  struct Waiting {
    std::string frame;
    bool replaceable = false;
  };

  std::deque<Waiting> frames_;
  std::size_t bytes_ = 0;
};

}  // namespace tilewire::net
