#include "host/gateway/frame_stream.hpp"

#include <asio/post.hpp>
#include <utility>

#include "host/gateway/websocket.hpp"
#include "host/io/clock.hpp"

namespace tilewire::host {

FrameStream::FrameStream(const Context& context, match::StreamId id, match::Path kind, Accepted connection,
                         std::string first_bytes)
    : context_(&context),
      id_(id),
      kind_(kind),
      connection_(std::move(connection)),
      unsent_first_(std::move(first_bytes)) {
  if (kind == match::Path::websocket) {
    framing_ = std::make_unique<WebSocketFraming>();
  } else {
    framing_ = std::make_unique<LengthPrefixFraming>();
  }
}

void FrameStream::start() {
  write();
  context_->lobby->opened(id_, kind_, connection_.limit_key, connection_.since);
  on_bytes(std::exchange(connection_.unread, {}));
  read();
}

void FrameStream::read() {
  connection_.stream->read(read_buffer_,
                           [this, self = shared_from_this()](std::error_code failure, std::size_t size) {
                             if (failure || dropped_) {
                               drop();
                               return;
                             }
                             on_bytes({read_buffer_.data(), size});
                             read();
                           });
}

void FrameStream::on_bytes(std::string_view bytes) {
  if (closing_since_) return;
  framing_->feed(bytes);
  while (const std::optional<std::string_view> frame = framing_->next()) {
    context_->lobby->received(id_, *frame, now());
    if (closing_since_) return;
  }
  if (const std::string replies = framing_->take_replies(); !replies.empty() && has_room()) {
    unsent_first_ += replies;
    unsent_reply_bytes_ += replies.size();
    write();
  }
  if (framing_->state() != Framing::State::open) end_input(framing_->state());
}

/// In each case the lobby then calls `close`.
void FrameStream::end_input(Framing::State why) {
  lobby::Lobby& lobby = *context_->lobby;
  if (why == Framing::State::closed_by_client) {
    lobby.closed(id_);
  } else if (why == Framing::State::frame_too_large) {
    lobby.frame_too_large(id_);
  } else {
    ++context_->counts->bad_websocket_frames;
    lobby.refuse(id_, {{net::Reason::bad_request, why == Framing::State::text_message
                                                      ? "a WebSocket message must be binary, not text"
                                                      : "a WebSocket frame is malformed"}});
  }
}

/// If too much is waiting to be written, this returns false, and the stream is dropped soon.
bool FrameStream::has_room() {
  const bool is_full = unsent_frames_.bytes() + unsent_first_.size() > max_unsent_bytes ||
                       unsent_reply_bytes_ > max_unsent_reply_bytes;
  if (is_full && !blocked_) {
    blocked_ = true;
    ++context_->counts->blocked_streams;
    // Dropping calls the lobby, and the lobby may be the caller here, so it has to happen later.
    asio::post(*context_->io, [self = shared_from_this()] { self->drop(); });
  }
  return !blocked_;
}

void FrameStream::send(std::string frame, net::Queueing queueing) {
  if (!has_room()) return;
  if (unsent_frames_.push(std::move(frame), queueing)) ++context_->counts->stale_snapshots;
  write();
}

void FrameStream::send_world(std::shared_ptr<const std::string> frame) {
  // A baseline of the old world must not come after the new world.
  unsent_frames_.take_into(
      unsent_first_, [this](std::string& out, std::size_t size) { framing_->append_header(out, size); });
  unsent_world_.push_back(std::move(frame));
  write();
}

void FrameStream::close() {
  if (!closing_since_) closing_since_ = now();
  unsent_world_.clear();
  write();
}

void FrameStream::drop() {
  if (std::exchange(dropped_, true)) return;
  connection_.stream->close();
  context_->on_dropped(*this);
}

void FrameStream::write() {
  if (!writing_.empty()) return;
  const auto append_header = [this](std::string& out, std::size_t size) {
    framing_->append_header(out, size);
  };
  writing_ = std::exchange(unsent_first_, {});
  unsent_reply_bytes_ = 0;
  if (!unsent_world_.empty()) {
    writing_world_ = std::move(unsent_world_.front());
    unsent_world_.pop_front();
    append_header(writing_, writing_world_->size());
  } else {
    unsent_frames_.take_into(writing_, append_header);
    if (closing_since_ && !std::exchange(wrote_closing_bytes_, true)) writing_ += framing_->closing_bytes();
  }
  if (!writing_.empty()) {
    write_bytes(writing_);
  } else if (closing_since_) {
    // Only the sending direction is closed. Closing a socket that has unread data resets the connection, and
    // the client might then lose the goodbye frame.
    connection_.stream->shutdown_send();
  }
}

void FrameStream::write_bytes(std::string_view bytes) {
  const bool is_world = bytes.data() != writing_.data();
  connection_.stream->write(
      bytes, [this, self = shared_from_this(), is_world](std::error_code failure, std::size_t /*size*/) {
        // The pending read handles a failure, after it has delivered any goodbye from the client.
        if (failure) return;
        if (writing_world_ && !is_world) {
          write_bytes(*writing_world_);
          return;
        }
        writing_world_ = nullptr;
        // This frees the memory, which may have held a large baseline.
        std::string().swap(writing_);
        write();
      });
}

}  // namespace tilewire::host
