#include "host/http/connection.hpp"

#include <utility>

namespace tilewire::host::http {

Connection::Connection(asio::io_context& io, std::unique_ptr<Stream> stream, const Handlers& handlers,
                       std::function<void(const Connection&)> on_closed)
    : stream_(std::move(stream)),
      handlers_(&handlers),
      on_closed_(std::move(on_closed)),
      timer_(io),
      request_deadline_(std::chrono::steady_clock::now() + timeout),
      reader_(handlers.authorize) {}

void Connection::start() {
  set_deadline(request_deadline_);
  read();
}

void Connection::close() {
  if (std::exchange(state_, State::closed) == State::closed) return;
  const auto keep_alive = shared_from_this();
  timer_.cancel();
  stream_->close();
  on_closed_(*this);
}

void Connection::read() {
  stream_->read(buffer_, [this, self = shared_from_this()](std::error_code failure, std::size_t size) {
    if (state_ == State::closed) return;
    if (!failure && discarded_bytes_ < max_discarded_bytes) {
      on_bytes({buffer_.data(), size});
      read();
      return;
    }
    // A client that has closed only its own direction still gets its response.
    input_ended_ = true;
    if (state_ == State::reading) end_request();
    if (state_ == State::lingering) close();
  });
}

void Connection::on_bytes(std::string_view bytes) {
  if (state_ != State::reading) {
    discarded_bytes_ += bytes.size();
    return;
  }
  reader_.feed(bytes);
  if (reader_.expects_continue() && !std::exchange(sent_continue_, true)) {
    unsent_ = "HTTP/1.1 100 Continue\r\n\r\n";
    write();
  }
  if (reader_.done()) end_request();
}

/// Stops waiting for the request, and answers what has arrived of it.
void Connection::end_request() {
  if (!reader_.started()) {
    close();
    return;
  }
  reader_.finish();
  state_ = State::handling;
  if (const std::optional<Refusal>& refusal = reader_.refusal()) {
    respond(Response::error(refusal->status, refusal->why));
    return;
  }
  handlers_->handle(reader_.request(),
                    [self = shared_from_this()](const Response& response) { self->respond(response); });
}

void Connection::respond(const Response& response) {
  if (state_ != State::handling) return;
  state_ = State::writing;
  unsent_ += serialize_head(response);
  if (!reader_.is_head_request()) unsent_ += response.body;
  set_deadline(std::chrono::steady_clock::now() + timeout);
  write();
}

void Connection::write() {
  if (!writing_.empty()) return;
  writing_ = std::exchange(unsent_, {});
  stream_->write(writing_, [this, self = shared_from_this()](std::error_code failure, std::size_t /*size*/) {
    writing_ = std::string();
    if (failure || state_ == State::closed) {
      close();
    } else if (!unsent_.empty()) {
      write();
    } else if (state_ == State::writing) {
      linger();
    }
  });
}

/// Waits for the client to close first. Closing a socket that has unread bytes resets the connection, and
/// the client might then lose the response.
void Connection::linger() {
  state_ = State::lingering;
  stream_->shutdown_send();
  set_deadline(request_deadline_);
  if (input_ended_) close();
}

void Connection::set_deadline(std::chrono::steady_clock::time_point deadline) {
  timer_.expires_at(deadline);
  timer_.async_wait([this, self = shared_from_this(), state = state_](std::error_code cancelled) {
    // A deadline applies only to the state in which it was set.
    if (cancelled || state_ != state) return;
    if (state_ == State::reading) {
      end_request();
    } else {
      close();
    }
  });
}

}  // namespace tilewire::host::http
