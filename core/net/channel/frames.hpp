// Framing for the TCP stream. A frame is a 4-byte big-endian length, followed by that many bytes.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

namespace tilewire::net {

void append_length_prefix(std::string& out, std::size_t frame_bytes);

/// Splits received bytes into frames.
class FrameReader {
 public:
  explicit FrameReader(std::size_t max_frame_bytes) : max_frame_bytes_(max_frame_bytes) {}

  void feed(std::string_view bytes);
  /// Returns the next complete frame, if there is one. The view is valid until the next call of `feed`.
  std::optional<std::string_view> next();
  /// Whether a frame's length was over the limit. Nothing after such a frame can be read.
  bool broken() const { return broken_; }

 private:
  std::size_t max_frame_bytes_;
  std::string buffer_;
  std::size_t consumed_ = 0;
  bool broken_ = false;
};

/// What may happen to a frame while it waits. A blocked stream keeps only the newest snapshot, or input.
enum class Queueing : std::uint8_t {
  keep,     ///< It is always sent.
  replace,  ///< It removes the waiting frames that need not be kept, and the next such frame removes it.
  follow,   ///< It belongs to the last frame with `replace`, and is removed with that.
};

/// The frames that are waiting to be written to a stream.
class FrameQueue {
 public:
  /// Adds a frame. Returns true if that has removed others.
  bool push(std::string frame, Queueing queueing = Queueing::keep);
  /// Empties the queue, and returns all its frames with their length prefixes.
  std::string take();
  /// Empties the queue into `out`. It calls `append_header(out, size)` before each frame.
  template <class AppendHeader>
  void take_into(std::string& out, const AppendHeader& append_header) {
    out.reserve(out.size() + bytes_);
    for (const QueuedFrame& queued : frames_) {
      append_header(out, queued.frame.size());
      out += queued.frame;
    }
    frames_.clear();
    bytes_ = 0;
  }
  bool empty() const { return frames_.empty(); }
  std::size_t bytes() const { return bytes_; }

 private:
  struct QueuedFrame {
    std::string frame;
    Queueing queueing{};
  };

  std::deque<QueuedFrame> frames_;
  std::size_t bytes_ = 0;
};

}  // namespace tilewire::net
