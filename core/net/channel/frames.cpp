#include "net/channel/frames.hpp"

#include <utility>

#include "net/big_endian.hpp"

namespace tilewire::net {
namespace {

constexpr std::size_t length_bytes = 4;

}  // namespace

void append_length_prefix(std::string& out, std::size_t frame_bytes) {
  append_big_endian(out, static_cast<std::uint32_t>(frame_bytes), length_bytes);
}

void FrameReader::feed(std::string_view bytes) {
  buffer_.erase(0, consumed_);
  consumed_ = 0;
  if (!broken_) buffer_ += bytes;
}

std::optional<std::string_view> FrameReader::next() {
  const std::string_view rest = std::string_view(buffer_).substr(consumed_);
  if (broken_ || rest.size() < length_bytes) return std::nullopt;
  const std::size_t size = read_big_endian(rest.substr(0, length_bytes));
  broken_ = size > max_frame_bytes_;
  if (broken_ || rest.size() < length_bytes + size) return std::nullopt;
  consumed_ += length_bytes + size;
  return rest.substr(length_bytes, size);
}

bool FrameQueue::push(std::string frame, Queueing queueing) {
  const auto is_stale = [&](const QueuedFrame& queued) {
    if (queued.queueing == Queueing::keep) return false;
    bytes_ -= length_bytes + queued.frame.size();
    return true;
  };
  const bool replaces = queueing == Queueing::replace && std::erase_if(frames_, is_stale) > 0;
  bytes_ += length_bytes + frame.size();
  frames_.push_back({std::move(frame), queueing});
  return replaces;
}

std::string FrameQueue::take() {
  std::string bytes;
  take_into(bytes, append_length_prefix);
  return bytes;
}

}  // namespace tilewire::net
