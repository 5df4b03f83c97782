#include "host/gateway/sniffer.hpp"

#include "net/channel/frames.hpp"

namespace tilewire::host {
namespace {

constexpr char tls_handshake_record = 0x16;

/// Every HTTP method begins with a capital letter. A valid native frame begins with a zero, and one that
/// begins with any other byte is refused as too large.
bool begins_http_request(char byte) { return byte >= 'A' && byte <= 'Z'; }

match::Refusal refusal_for(ConnectionPool::Eviction why) {
  if (why == ConnectionPool::Eviction::timed_out) return match::join_took_too_long();
  if (why == ConnectionPool::Eviction::pool_full) return match::too_many_joining();
  return over_limit(match::Limit::connections_per_address, net::Reason::server_full,
                    "this address has too many connections that have sent nothing");
}

}  // namespace

void Sniffer::start() {
  const auto self = shared_from_this();
  ticket_ = context_->new_connections->add(connection_.limit_key, connection_.since,
                                           [self](ConnectionPool::Eviction why) { self->evict(why); });
  socket_.async_receive(
      asio::buffer(&first_byte_, 1), asio::socket_base::message_peek,
      [self](std::error_code failure, std::size_t /*size*/) { self->on_first_byte(failure); });
}

void Sniffer::on_first_byte(std::error_code failure) {
  if (closed_) return;
  if (!failure && first_byte_ == tls_handshake_record) {
    tls_ = std::make_unique<TlsStream>(std::move(socket_), *context_->tls);
    tls_->socket().async_handshake(
        asio::ssl::stream_base::server,
        [self = shared_from_this()](std::error_code outcome) { self->on_handshake(outcome); });
  } else if (!failure && context_->on_http) {
    hand_over(std::make_unique<http::AsioStream<asio::ip::tcp::socket>>(std::move(socket_)),
              context_->on_http);
  } else {
    ++context_->counts->failed_handshakes;
    close();
  }
}

void Sniffer::on_handshake(std::error_code failure) {
  if (closed_) return;
  if (failure) {
    ++context_->counts->failed_handshakes;
    close();
    return;
  }
  handshake_done_ = true;
  if (!context_->on_http) {
    hand_over(std::move(tls_), context_->on_native);
    return;
  }
  tls_->read({&first_byte_, 1}, [self = shared_from_this()](std::error_code outcome, std::size_t /*size*/) {
    self->on_first_byte_in_tls(outcome);
  });
}

void Sniffer::on_first_byte_in_tls(std::error_code failure) {
  if (closed_ || failure) {
    close();
    return;
  }
  connection_.unread.assign(1, first_byte_);
  hand_over(std::move(tls_), begins_http_request(first_byte_) ? context_->on_http : context_->on_native);
}

void Sniffer::hand_over(std::unique_ptr<http::Stream> stream,
                        const std::function<void(Accepted)>& next_stage) {
  context_->new_connections->remove(ticket_);
  connection_.stream = std::move(stream);
  next_stage(std::move(connection_));
}

void Sniffer::evict(ConnectionPool::Eviction why) {
  const match::Refusal refusal = refusal_for(why);
  // Browsers open spare connections that they never use, so one that has not even begun TLS is not logged.
  if (tls_) {
    context_->lobby->report_refusal(connection_.limit_key, refusal);
  } else {
    context_->lobby->count(refusal);
  }
  if (handshake_done_) {
    // This may be a native client, which is told the reason. The write does not wait, and nothing else has
    // been sent that could have filled the socket.
    net::FrameQueue goodbye;
    goodbye.push(net::goodbye_frame(refusal.goodbye));
    const std::string bytes = goodbye.take();
    std::error_code failure;
    tls_->socket().lowest_layer().non_blocking(true, failure);
    if (!failure) tls_->socket().write_some(asio::buffer(bytes), failure);
  }
  close();
}

void Sniffer::close() {
  closed_ = true;
  context_->new_connections->remove(ticket_);
  std::error_code ignored;
  socket_.close(ignored);
  if (tls_) tls_->close();
}

}  // namespace tilewire::host
