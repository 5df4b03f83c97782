// Opens a TLS connection to a server that may have several addresses. As in RFC 8305 (Happy Eyeballs), the
// attempts start one after another and then run together, so an address that does not answer delays the
// others only a little. The first attempt that reaches a trusted server wins.
#pragma once

#include <asio/io_context.hpp>
#include <asio/ssl/context.hpp>
#include <asio/ssl/stream.hpp>
#include <deque>
#include <variant>

#include "transport/name_lookup.hpp"
#include "transport/packet_transport.hpp"

namespace tilewire::sdk {

using TlsStream = asio::ssl::stream<asio::ip::tcp::socket>;

/// Orders the addresses so that IPv6 and IPv4 take turns. The first stays first, and each family keeps its
/// order.
std::vector<asio::ip::tcp::endpoint> interleave_families(
    const std::vector<asio::ip::tcp::endpoint>& endpoints);

class Dialer {
 public:
  struct Setup {
    net::HostPort server{};
    std::shared_ptr<asio::ssl::context> tls{};
    Resolver resolver{};
    /// Called after a handshake. Returns why the server is not trusted, or nothing if it is.
    std::function<std::optional<std::string>(const SSL&)> check_certificate{};
  };

  struct Connected {
    std::unique_ptr<TlsStream> stream{};
    asio::ip::tcp::endpoint endpoint{};
  };
  /// A connection, or the event that says why there is none.
  using Outcome = std::variant<Connected, TransportEvent>;

  Dialer(asio::io_context& io, Setup setup);
  ~Dialer() { cancel(); }
  Dialer(const Dialer&) = delete;
  Dialer& operator=(const Dialer&) = delete;

  /// Cancels the current dial, and starts a new one. A redial begins with the address that worked last. If
  /// that fails or is slow, the name is looked up again.
  void start(net::Time now);
  /// Call it after running the handlers of the `io_context`. It returns the outcome of a dial once.
  std::optional<Outcome> poll(net::Time now);
  void cancel();

 private:
  struct Attempt;
  using AttemptPtr = std::shared_ptr<Attempt>;
  enum class Lookup : std::uint8_t { not_started, running, finished };

  /// The state of one dial.
  struct Dial {
    Lookup lookup = Lookup::not_started;
    std::deque<asio::ip::tcp::endpoint> untried{};
    /// The oldest is first.
    std::vector<AttemptPtr> attempts{};
    net::Time next_attempt_at{};
    /// When an attempt last started, connected or failed.
    net::Time last_progress{};
    /// What to report if no attempt succeeds.
    std::optional<TransportEvent> failure{};
  };

  void advance(Dial& dial, net::Time now);
  void take_lookup_result(Dial& dial);
  AttemptPtr connect(const asio::ip::tcp::endpoint& endpoint);
  std::optional<Connected> check_attempts(Dial& dial, net::Time now);
  std::optional<TransportEvent> failure_of(const Attempt& attempt) const;
  void note_failure(Dial& dial, const asio::ip::tcp::endpoint& endpoint, TransportEvent failure) const;

  asio::io_context* io_;
  Setup setup_;
  std::optional<Dial> dial_;
  /// A look-up that outlasts a failed dial serves the next one, so redials do not pile up threads.
  std::future<LookupResult> lookup_;
  /// The addresses from the last look-up that found any. They are used again if a later one fails.
  std::vector<asio::ip::tcp::endpoint> endpoints_;
  std::optional<asio::ip::tcp::endpoint> last_connected_;
};

}  // namespace tilewire::sdk
