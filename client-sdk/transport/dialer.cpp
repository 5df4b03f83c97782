#include "transport/dialer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <asio/ssl/error.hpp>

#include "transport/platform.hpp"

namespace tilewire::sdk {
namespace {

using asio::ip::tcp;
using namespace std::chrono_literals;
using EventType = TransportEvent::Type;

/// The Connection Attempt Delay of RFC 8305.
constexpr net::Time attempt_delay = 250ms;
/// An attempt that has connected will probably succeed, so the next one waits longer for its handshake.
constexpr net::Time handshake_delay = 1s;
/// Once an address has refused the client, the silent ones get this long before the refusal is reported.
constexpr net::Time timeout_after_refusal = 3s;
/// When this many attempts are running, the oldest is closed to make room for the next.
constexpr std::size_t max_attempts = 8;

/// Of several failures, the one that tells the user most is reported.
int importance(EventType failure) {
  switch (failure) {
    case EventType::untrusted: return 3;
    case EventType::protocol_error: return 2;
    case EventType::refused: return 1;
    default: return 0;
  }
}

void set_server_name(SSL* ssl, std::string host) {
  if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(ssl), host.c_str()) == 1) return;
  SSL_set1_host(ssl, host.c_str());
  SSL_ctrl(ssl, SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name, host.data());
}

}  // namespace

std::vector<tcp::endpoint> interleave_families(const std::vector<tcp::endpoint>& endpoints) {
  std::vector<tcp::endpoint> first_family;
  std::vector<tcp::endpoint> other_family;
  for (const tcp::endpoint& endpoint : endpoints)
    (endpoint.protocol() == endpoints.front().protocol() ? first_family : other_family).push_back(endpoint);
  std::vector<tcp::endpoint> ordered;
  for (std::size_t i = 0; ordered.size() < endpoints.size(); ++i) {
    if (i < first_family.size()) ordered.push_back(first_family[i]);
    if (i < other_family.size()) ordered.push_back(other_family[i]);
  }
  return ordered;
}

/// A connection and its handshake. The pending handler shares ownership of it, and writes only to it.
struct Dialer::Attempt {
  void close() const {
    std::error_code ignored;
    if (stream) stream->lowest_layer().close(ignored);
  }

  tcp::endpoint endpoint{};
  std::unique_ptr<TlsStream> stream{};
  bool connected = false;
  bool connection_noticed = false;
  /// It is set when the handshake has finished, or the attempt has failed.
  std::optional<std::error_code> result{};
};

Dialer::Dialer(asio::io_context& io, Setup setup) : io_(&io), setup_(std::move(setup)) {
  // Asio opens descriptors of its own with its first socket, and throws if it cannot. `poll` must not throw.
  const tcp::socket first_socket(io);
}

void Dialer::start(net::Time now) {
  cancel();
  Dial& dial = dial_.emplace(Dial{.next_attempt_at = now, .last_progress = now});
  std::error_code not_numeric;
  const asio::ip::address address = asio::ip::make_address(setup_.server.host, not_numeric);
  if (!not_numeric) {
    dial.untried.emplace_back(address, setup_.server.port);
    dial.lookup = Lookup::finished;
  } else if (last_connected_) {
    dial.untried.push_back(*last_connected_);
  }
  advance(dial, now);
}

void Dialer::cancel() {
  if (!dial_) return;
  for (const AttemptPtr& attempt : dial_->attempts) attempt->close();
  dial_.reset();
}

std::optional<Dialer::Outcome> Dialer::poll(net::Time now) {
  if (!dial_) return std::nullopt;
  Dial& dial = *dial_;
  if (std::optional<Connected> winner = check_attempts(dial, now)) {
    last_connected_ = winner->endpoint;
    // The answer to an unfinished look-up would be out of date by the next dial.
    lookup_ = {};
    cancel();
    return std::move(*winner);
  }
  advance(dial, now);
  if (!dial.failure || !dial.untried.empty()) return std::nullopt;
  const bool all_failed = dial.attempts.empty() && dial.lookup == Lookup::finished;
  const bool refused = dial.failure->type != EventType::closed;
  if (!all_failed && !(refused && now - dial.last_progress > timeout_after_refusal)) return std::nullopt;
  TransportEvent failure = std::move(*dial.failure);
  cancel();
  return failure;
}

/// Starts the next attempt if it is due, or the look-up if there is no address to try.
void Dialer::advance(Dial& dial, net::Time now) {
  if (dial.lookup == Lookup::running && lookup_.wait_for(0s) == std::future_status::ready)
    take_lookup_result(dial);
  if (now < dial.next_attempt_at) return;
  if (dial.untried.empty()) {
    if (dial.lookup != Lookup::not_started) return;
    if (!lookup_.valid()) lookup_ = start_lookup(setup_.resolver, setup_.server);
    dial.lookup = Lookup::running;
    return;
  }
  if (dial.attempts.size() == max_attempts) {
    dial.attempts.front()->close();
    dial.attempts.erase(dial.attempts.begin());
  }
  dial.attempts.push_back(connect(dial.untried.front()));
  dial.untried.pop_front();
  dial.next_attempt_at = now + attempt_delay;
  dial.last_progress = now;
}

void Dialer::take_lookup_result(Dial& dial) {
  const LookupResult result = lookup_.get();
  dial.lookup = Lookup::finished;
  if (!result.endpoints.empty()) endpoints_ = interleave_families(result.endpoints);
  if (endpoints_.empty()) {
    dial.failure = {EventType::closed,
                    fmt::format("cannot look up {}: {}", setup_.server.text(), message_of(result.failure))};
  }
  for (const tcp::endpoint& endpoint : endpoints_) {
    if (endpoint != last_connected_) dial.untried.push_back(endpoint);
  }
}

Dialer::AttemptPtr Dialer::connect(const tcp::endpoint& endpoint) {
  auto attempt = std::make_shared<Attempt>(Attempt{endpoint, std::make_unique<TlsStream>(*io_, *setup_.tls)});
  set_server_name(attempt->stream->native_handle(), setup_.server.host);
  attempt->stream->lowest_layer().async_connect(endpoint, [attempt](std::error_code failure) {
    if (failure) {
      attempt->result = failure;
      return;
    }
    attempt->connected = true;
    attempt->stream->lowest_layer().set_option(tcp::no_delay(true), failure);
    attempt->stream->async_handshake(asio::ssl::stream_base::client,
                                     [attempt](std::error_code result) { attempt->result = result; });
  });
  return attempt;
}

/// Removes the attempts that have failed, and returns the first that has succeeded.
std::optional<Dialer::Connected> Dialer::check_attempts(Dial& dial, net::Time now) {
  // The loop runs over a copy, because it removes attempts.
  for (const AttemptPtr& attempt : std::vector(dial.attempts)) {
    if (attempt->connected && !std::exchange(attempt->connection_noticed, true)) {
      dial.next_attempt_at = now + handshake_delay;
      dial.last_progress = now;
    }
    if (!attempt->result) continue;
    std::optional<TransportEvent> failure = failure_of(*attempt);
    if (!failure) return Connected{std::move(attempt->stream), attempt->endpoint};
    note_failure(dial, attempt->endpoint, std::move(*failure));
    std::erase(dial.attempts, attempt);
    dial.next_attempt_at = dial.last_progress = now;
  }
  return std::nullopt;
}

std::optional<TransportEvent> Dialer::failure_of(const Attempt& attempt) const {
  const std::error_code failure = attempt.result.value_or(std::error_code());
  if (!failure) {
    // No data has been sent yet, so checking the certificate now is as safe as checking during the handshake.
    std::optional<std::string> why = setup_.check_certificate(*attempt.stream->native_handle());
    if (!why) return std::nullopt;
    return TransportEvent{EventType::untrusted, std::move(*why)};
  }
  EventType type = failure == asio::error::connection_refused ? EventType::refused : EventType::closed;
  if (failure.category() == asio::error::get_ssl_category()) type = EventType::protocol_error;
  return TransportEvent{
      type, fmt::format("{} {}: {}", attempt.connected ? "no TLS 1.3 handshake with" : "cannot connect to",
                        setup_.server.text(), message_of(failure))};
}

void Dialer::note_failure(Dial& dial, const tcp::endpoint& endpoint, TransportEvent failure) const {
  // The other addresses of a name may belong to other servers. Their failures say nothing about the server
  // that a redial wants, so they must not end its session.
  if (last_connected_ && endpoint != last_connected_) failure.type = EventType::closed;
  if (!dial.failure || importance(failure.type) > importance(dial.failure->type))
    dial.failure = std::move(failure);
}

}  // namespace tilewire::sdk
