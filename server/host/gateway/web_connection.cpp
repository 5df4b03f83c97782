#include "host/gateway/web_connection.hpp"

#include "host/gateway/websocket.hpp"
#include "host/io/clock.hpp"

namespace tilewire::host {

void WebConnection::start() {
  restart_timeout(*context_->new_connections);
  read_request();
}

void WebConnection::read_request() {
  connection_.unread.erase(0, reader_->feed(connection_.unread));
  if (reader_->done()) {
    handle_request();
    return;
  }
  connection_.stream->read(read_buffer_,
                           [this, self = shared_from_this()](std::error_code failure, std::size_t size) {
                             if (state_ == State::closed) return;
                             if (failure) {
                               if (reader_->started()) ++context_->counts->http_failures;
                               close();
                               return;
                             }
                             connection_.unread.append(read_buffer_.data(), size);
                             read_request();
                           });
}

void WebConnection::handle_request() {
  const http::Request& request = reader_->request();
  connection_.limit_key = context_->limit_key(connection_.peer, request);
  std::optional<web::Response> response = reader_->refusal();
  if (!response && asks_for_websocket(request)) response = answer_websocket_upgrade(request);
  if (response && response->status == http::switching_protocols) {
    upgrade(*response);
    return;
  }
  if (!response && !context_->request_limits->take(connection_.limit_key, now()))
    response = web::Response::text(http::too_many_requests, "This address makes too many requests.");
  // A body is never read, so the next request could not be found after one.
  keep_alive_ =
      !response && !request.has_body && !request.is_http_1_0 && !request.has_token("Connection", "close");
  state_ = State::responding;
  restart_timeout(*context_->http_connections);
  if (response) {
    send(std::move(*response));
  } else {
    context_->site->respond(
        request, [self = shared_from_this()](web::Response answer) { self->send(std::move(answer)); });
  }
}

void WebConnection::upgrade(const web::Response& response) {
  ++context_->counts->http_responses[response.status];
  state_ = State::closed;
  pool_->remove(ticket_);
  connection_.since = now();
  context_->on_websocket(std::move(connection_), serialize_head(response, true));
}

void WebConnection::send(web::Response response) {
  if (state_ == State::closed) return;
  ++context_->counts->http_responses[response.status];
  writing_ = serialize_head(response, keep_alive_);
  if (!reader_->request().is_head) body_ = std::move(response.body);
  send_next_piece();
}

void WebConnection::send_next_piece() {
  const auto read = [this] { return body_.take(piece_bytes, writing_); };
  if (body_.is_in_file()) {
    context_->site->run(read, [self = shared_from_this()](bool was_read) { self->write_piece(was_read); });
  } else {
    write_piece(read());
  }
}

void WebConnection::write_piece(bool was_read) {
  if (state_ == State::closed) return;
  if (!was_read) {
    ++context_->counts->http_failures;
    close();
    return;
  }
  connection_.stream->write(writing_,
                            [this, self = shared_from_this()](std::error_code failure, std::size_t /*size*/) {
                              if (state_ == State::closed) return;
                              if (failure) {
                                ++context_->counts->http_failures;
                                close();
                                return;
                              }
                              restart_timeout(*context_->http_connections);
                              writing_.clear();
                              body_.size() > 0 ? send_next_piece() : end_response();
                            });
}

void WebConnection::end_response() {
  body_ = {};
  writing_.shrink_to_fit();
  reader_.emplace();
  if (keep_alive_) {
    state_ = State::reading;
    read_request();
    return;
  }
  state_ = State::lingering;
  connection_.stream->shutdown_send();
  discard_input();
}

/// Waits for the client to close first. Closing a socket that has unread bytes resets the connection, and the
/// client might then lose the response.
void WebConnection::discard_input() {
  connection_.stream->read(read_buffer_,
                           [this, self = shared_from_this()](std::error_code failure, std::size_t size) {
                             discarded_bytes_ += size;
                             failure || discarded_bytes_ > max_discarded_bytes ? close() : discard_input();
                           });
}

void WebConnection::restart_timeout(ConnectionPool& pool) {
  if (pool_ != nullptr) pool_->remove(ticket_);
  pool_ = &pool;
  ticket_ = pool.add(connection_.limit_key, now(),
                     [self = shared_from_this()](ConnectionPool::Eviction why) { self->evict(why); });
}

void WebConnection::evict(ConnectionPool::Eviction why) {
  if (why != ConnectionPool::Eviction::timed_out) {
    ++context_->counts->http_evictions;
  } else if (state_ == State::responding || reader_->started()) {
    ++context_->counts->http_timeouts;
  }
  close();
}

void WebConnection::close() {
  state_ = State::closed;
  pool_->remove(ticket_);
  connection_.stream->close();
}

}  // namespace tilewire::host
