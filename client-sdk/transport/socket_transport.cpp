// The native transport: TLS over TCP for the stream, and a UDP socket for datagrams. Both are polled on the
// caller's thread.
#include <fmt/core.h>

#include <asio/connect.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/ssl/context.hpp>
#include <asio/ssl/error.hpp>
#include <asio/ssl/stream.hpp>
#include <asio/write.hpp>
#include <deque>

#include "net/address.hpp"
#include "net/channel/frames.hpp"
#include "net/crypto/fingerprint.hpp"
#include "transport/datagram_socket.hpp"
#include "transport/packet_transport.hpp"

namespace tilewire::sdk {
namespace {

using asio::ip::tcp;
using namespace std::chrono_literals;
using EventType = TransportEvent::Type;

/// These limits make sure that an `update` ends, however much data arrives.
constexpr int max_datagrams_at_once = 512;
constexpr int max_handlers_at_once = 1024;
/// While datagrams are arriving, the stream carries little data. It is then polled only this often, to save
/// system calls.
constexpr net::Time quiet_stream_period = 50ms;
constexpr std::size_t max_unsent_bytes = std::size_t{1} << 20;

/// Loading the system's root certificates is slow, so all the clients of a process share one context.
std::shared_ptr<asio::ssl::context> tls_context(const std::string& ca_file, bool system_roots) {
  const auto make = [] {
    auto context = std::make_shared<asio::ssl::context>(asio::ssl::context::tlsv13_client);
    context->set_verify_mode(asio::ssl::verify_none);
    return context;
  };
  if (!ca_file.empty()) {
    auto context = make();
    std::error_code failure;
    if (context->load_verify_file(ca_file, failure))
      throw Error(fmt::format("{}: it is not a readable PEM file of certificates", ca_file));
    return context;
  }
  static const auto without_roots = make();
  if (!system_roots) return without_roots;
  static const auto with_system_roots = [&] {
    auto context = make();
    context->set_default_verify_paths();
    return context;
  }();
  return with_system_roots;
}

class SocketTransport : public PacketTransport {
 public:
  explicit SocketTransport(const ClientOptions& options)
      : server_(net::HostPort::parse(options.address)),
        pin_(options.pin.empty() ? "" : net::parse_fingerprint(options.pin)),
        requires_ca_(!options.ca_file.empty()),
        tls_(tls_context(options.ca_file, pin_.empty() && !options.token.empty())) {
    if (server_.host.empty()) server_.host = "localhost";
  }

  net::Time now() const override { return std::chrono::steady_clock::now().time_since_epoch(); }

  void open_stream() override {
    drop_stream();
    const auto stream = stream_ = std::make_shared<Stream>(io_, *tls_);
    std::error_code not_numeric;
    const auto address = peer_ ? peer_->address() : asio::ip::make_address(server_.host, not_numeric);
    if (!not_numeric) {
      connect(stream, {tcp::endpoint(address, server_.port)});
      return;
    }
    resolver_.async_resolve(
        server_.host, std::to_string(server_.port),
        [this, stream](std::error_code failure, const tcp::resolver::results_type& found) {
          if (!failed(stream, failure, "cannot look up")) connect(stream, {found.begin(), found.end()});
        });
  }

  void send_frame(std::string frame, bool replaceable) override {
    if (!stream_ || !stream_->open) return;
    stream_->unsent.push(std::move(frame), replaceable);
    if (stream_->unsent.bytes() > max_unsent_bytes) {
      fail(EventType::closed, "the server has stopped reading");
      return;
    }
    write(stream_);
  }

  void send_datagram(std::string_view bytes) override {
    if (!peer_) return;
    if (!udp_ || !udp_->is_open()) udp_.emplace(*peer_->data(), peer_->size());
    udp_->send(bytes);
  }

  std::optional<TransportEvent> receive() override {
    if (!std::exchange(polled_, true)) poll();
    if (events_.empty()) {
      polled_ = false;
      return std::nullopt;
    }
    TransportEvent next = std::move(events_.front());
    events_.pop_front();
    return next;
  }

  void close(std::string last_frame) override {
    send_frame(std::move(last_frame), false);
    poll_stream();
    drop_stream();
    udp_.reset();
    peer_.reset();
  }

 private:
  struct Stream {
    Stream(asio::io_context& io, asio::ssl::context& context) : tls(io, context) {}

    asio::ssl::stream<tcp::socket> tls;
    net::FrameReader reader{net::max_server_frame_bytes};
    net::FrameQueue unsent;
    std::string writing;
    std::array<char, 16384> block{};
    bool open = false;
  };
  /// Each pending handler shares ownership of its stream, so a replaced stream lives until its handlers have
  /// run.
  using StreamPtr = std::shared_ptr<Stream>;

  void poll() {
    const net::Time time = now();
    const bool quiet =
        stream_ && stream_->open && stream_->writing.empty() && time - last_datagram_ < quiet_stream_period;
    if (!quiet || time - stream_polled_ >= quiet_stream_period) {
      stream_polled_ = time;
      poll_stream();
    }
    std::array<char, net::max_packet_bytes + 1> buffer;
    for (int i = 0; i < max_datagrams_at_once && udp_; ++i) {
      const std::optional<std::string_view> datagram = udp_->receive(buffer);
      if (!datagram) break;
      if (datagram->empty()) continue;
      last_datagram_ = time;
      events_.push_back({EventType::datagram, std::string(*datagram)});
    }
  }

  void poll_stream() {
    io_.restart();
    for (int i = 0; i < max_handlers_at_once && io_.poll_one() > 0;) ++i;
  }

  void drop_stream() {
    std::error_code ignored;
    if (stream_) stream_->tls.lowest_layer().close(ignored);
    stream_.reset();
  }

  void fail(EventType type, std::string cause) {
    drop_stream();
    events_.push_back({type, std::move(cause)});
  }

  /// Returns true if a handler must stop, because its stream was replaced or its operation failed. A failure
  /// is reported as an event.
  bool failed(const StreamPtr& stream, std::error_code failure, std::string_view doing) {
    if (stream != stream_) return true;
    if (!failure) return false;
    EventType type = failure == asio::error::connection_refused ? EventType::refused : EventType::closed;
    if (failure.category() == asio::error::get_ssl_category() && !stream->open)
      type = EventType::protocol_error;
    fail(type, fmt::format("{} {}: {}", doing, server_.text(), failure.message()));
    return true;
  }

  void connect(const StreamPtr& stream, const std::vector<tcp::endpoint>& endpoints) {
    asio::async_connect(stream->tls.lowest_layer(), endpoints,
                        [this, stream](std::error_code failure, const tcp::endpoint& endpoint) {
                          if (failed(stream, failure, "cannot connect to")) return;
                          stream->tls.lowest_layer().set_option(tcp::no_delay(true), failure);
                          set_server_name(stream->tls.native_handle());
                          stream->tls.async_handshake(
                              asio::ssl::stream_base::client,
                              [this, stream, endpoint](std::error_code handshake_failure) {
                                if (!failed(stream, handshake_failure, "no TLS 1.3 handshake with"))
                                  verify(stream, endpoint);
                              });
                        });
  }

  void set_server_name(SSL* ssl) {
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(ssl), server_.host.c_str()) == 1) return;
    SSL_set1_host(ssl, server_.host.c_str());
    SSL_ctrl(ssl, SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name, server_.host.data());
  }

  // No data has been sent yet, so checking the certificate after the handshake is as safe as checking during
  // it.
  void verify(const StreamPtr& stream, const tcp::endpoint& endpoint) {
    const X509* certificate = SSL_get0_peer_certificate(stream->tls.native_handle());
    const long verify_result = SSL_get_verify_result(stream->tls.native_handle());
    const std::string fingerprint = certificate != nullptr ? net::fingerprint_of(*certificate) : "";
    // A reconnecting client sends the session's secret, so it must reach the same server that it joined.
    const std::string& wanted = joined_fingerprint_.empty() ? pin_ : joined_fingerprint_;
    if (fingerprint.empty() || (!wanted.empty() && fingerprint != wanted)) {
      fail(
          EventType::untrusted,
          fmt::format("the server's certificate does not match the pin: its fingerprint is {}", fingerprint));
      return;
    }
    if (requires_ca_ && verify_result != X509_V_OK) {
      fail(EventType::untrusted, fmt::format("the server's certificate is not trusted: {}",
                                             X509_verify_cert_error_string(verify_result)));
      return;
    }
    joined_fingerprint_ = fingerprint;
    peer_ = endpoint;
    stream->open = true;
    const bool verified = !pin_.empty() || verify_result == X509_V_OK || endpoint.address().is_loopback();
    events_.push_back({verified ? EventType::opened : EventType::opened_unverified});
    read(stream);
  }

  void read(const StreamPtr& stream) {
    stream->tls.async_read_some(
        asio::buffer(stream->block), [this, stream](std::error_code failure, std::size_t size) {
          if (failed(stream, failure, "lost the connection to")) return;
          stream->reader.feed({stream->block.data(), size});
          while (const auto frame = stream->reader.next())
            events_.push_back({EventType::frame, std::string(*frame)});
          if (stream->reader.broken()) {
            fail(EventType::protocol_error, "the server sent a frame that is over the limit");
          } else {
            read(stream);
          }
        });
  }

  void write(const StreamPtr& stream) {
    if (!stream->writing.empty() || stream->unsent.empty()) return;
    stream->writing = stream->unsent.take();
    // A failed write is not reported here. The pending read reports the failure, after it has delivered any
    // goodbye that the server sent.
    asio::async_write(stream->tls, asio::buffer(stream->writing),
                      [this, stream](std::error_code failure, std::size_t /*size*/) {
                        if (failure || stream != stream_) return;
                        stream->writing.clear();
                        write(stream);
                      });
  }

  net::HostPort server_;
  std::string pin_;
  bool requires_ca_;
  std::shared_ptr<asio::ssl::context> tls_;
  asio::io_context io_{1};
  tcp::resolver resolver_{io_};
  std::optional<tcp::endpoint> peer_;
  std::optional<DatagramSocket> udp_;
  net::Time stream_polled_{};
  net::Time last_datagram_{};
  std::string joined_fingerprint_;
  StreamPtr stream_;
  std::deque<TransportEvent> events_;
  bool polled_ = false;
};

}  // namespace

std::unique_ptr<PacketTransport> make_transport(const ClientOptions& options) {
  return std::make_unique<SocketTransport>(options);
}

}  // namespace tilewire::sdk
