// How the frames of a client's stream are marked in its bytes: by a length prefix for a native client, or as
// WebSocket messages for a browser. A framing does no I/O.
#pragma once

#include "net/channel/frames.hpp"
#include "net/protocol.hpp"

namespace tilewire::host {

class Framing {
 public:
  /// In any state but `open`, no more frames can be read.
  enum class State : std::uint8_t { open, closed_by_client, frame_too_large, text_message, malformed };

  virtual ~Framing() = default;

  virtual void feed(std::string_view bytes) = 0;
  /// Returns the next complete frame, if there is one. The view is valid until the next `feed` or `next`.
  virtual std::optional<std::string_view> next() = 0;
  virtual State state() const = 0;

  /// Appends the bytes that go before a frame of this size.
  virtual void append_header(std::string& out, std::size_t frame_bytes) const = 0;
  /// Returns the bytes that the framing itself has to send between frames, and forgets them.
  virtual std::string take_replies() { return {}; }
  /// The bytes that follow the last frame.
  virtual std::string closing_bytes() const { return {}; }
};

class LengthPrefixFraming final : public Framing {
 public:
  void feed(std::string_view bytes) override { reader_.feed(bytes); }
  std::optional<std::string_view> next() override { return reader_.next(); }
  State state() const override { return reader_.broken() ? State::frame_too_large : State::open; }
  void append_header(std::string& out, std::size_t frame_bytes) const override {
    net::append_length_prefix(out, frame_bytes);
  }

 private:
  net::FrameReader reader_{net::max_client_frame_bytes};
};

}  // namespace tilewire::host
