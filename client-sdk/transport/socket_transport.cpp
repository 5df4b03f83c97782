#include "transport/socket_transport.hpp"

#include <fmt/core.h>

#include <asio/write.hpp>
#include <deque>

#include "net/channel/frames.hpp"
#include "net/crypto/fingerprint.hpp"
#include "transport/datagram_socket.hpp"
#include "transport/dialer.hpp"
#include "transport/platform.hpp"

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
    trust_system_authorities(*context);
    return context;
  }();
  return with_system_roots;
}

net::HostPort server_address(const std::string& text) {
  net::HostPort server = net::HostPort::parse(text);
  if (server.host.empty()) server.host = "localhost";
  return server;
}

std::string peer_fingerprint(const SSL& ssl) {
  const X509* certificate = SSL_get0_peer_certificate(&ssl);
  return certificate != nullptr ? net::fingerprint_of(*certificate) : "";
}

class SocketTransport : public PacketTransport {
 public:
  SocketTransport(const ClientOptions& options, Resolver resolver)
      : server_(server_address(options.address)),
        pin_(options.pin.empty() ? "" : net::parse_fingerprint(options.pin)),
        requires_ca_(!options.ca_file.empty()),
        dialer_(io_, {server_, tls_context(options.ca_file, pin_.empty() && !options.token.empty()),
                      std::move(resolver), [this](const SSL& ssl) { return check_certificate(ssl); }}) {}

  net::Time now() const override { return std::chrono::steady_clock::now().time_since_epoch(); }

  void open_stream() override {
    drop_stream();
    dialer_.start(now());
  }

  void send_frame(std::string frame, bool replaceable) override {
    if (!stream_) return;
    stream_->unsent.push(std::move(frame), replaceable ? net::Queueing::replace : net::Queueing::keep);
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
    dialer_.cancel();
    udp_.reset();
    peer_.reset();
  }

 private:
  struct Stream {
    explicit Stream(std::unique_ptr<TlsStream> connection) : tls(std::move(connection)) {}

    std::unique_ptr<TlsStream> tls;
    net::FrameReader reader{net::max_server_frame_bytes};
    net::FrameQueue unsent;
    std::string writing;
    std::array<char, 16384> block{};
  };
  /// Each pending handler shares ownership of its stream, so a replaced stream lives until its handlers have
  /// run.
  using StreamPtr = std::shared_ptr<Stream>;

  void poll() {
    const net::Time time = now();
    const bool quiet = stream_ && stream_->writing.empty() && time - last_datagram_ < quiet_stream_period;
    if (!quiet || time - stream_polled_ >= quiet_stream_period) {
      stream_polled_ = time;
      poll_stream();
      poll_dialer(time);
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
    if (stream_) stream_->tls->lowest_layer().close(ignored);
    stream_.reset();
  }

  void fail(EventType type, std::string cause) {
    drop_stream();
    events_.push_back({type, std::move(cause)});
  }

  std::optional<std::string> check_certificate(const SSL& ssl) const {
    const std::string fingerprint = peer_fingerprint(ssl);
    // A reconnecting client sends the session's secret, so it must reach the same server that it joined.
    // That may have renewed its certificate, which is accepted if an authority vouches for the new one.
    const bool vouched_for = SSL_get_verify_result(&ssl) == X509_V_OK;
    const std::string& wanted = joined_fingerprint_.empty() || vouched_for ? pin_ : joined_fingerprint_;
    if (fingerprint.empty() || (!wanted.empty() && fingerprint != wanted))
      return fmt::format("the server's certificate does not match the pin: its fingerprint is {}",
                         fingerprint);
    if (const long result = SSL_get_verify_result(&ssl); requires_ca_ && result != X509_V_OK)
      return fmt::format("the server's certificate is not trusted: {}",
                         X509_verify_cert_error_string(result));
    return std::nullopt;
  }

  void poll_dialer(net::Time time) {
    std::optional<Dialer::Outcome> outcome = dialer_.poll(time);
    if (!outcome) return;
    if (auto* failure = std::get_if<TransportEvent>(&*outcome)) {
      events_.push_back(std::move(*failure));
    } else {
      use_connection(std::get<Dialer::Connected>(std::move(*outcome)));
    }
  }

  void use_connection(Dialer::Connected connection) {
    const SSL& ssl = *connection.stream->native_handle();
    joined_fingerprint_ = peer_fingerprint(ssl);
    // Datagrams go to the same address as the stream.
    if (std::exchange(peer_, connection.endpoint) != connection.endpoint) udp_.reset();
    const bool verified = !pin_.empty() || SSL_get_verify_result(&ssl) == X509_V_OK ||
                          connection.endpoint.address().is_loopback();
    events_.push_back({verified ? EventType::opened : EventType::opened_unverified});
    stream_ = std::make_shared<Stream>(std::move(connection.stream));
    read(stream_);
  }

  void read(const StreamPtr& stream) {
    stream->tls->async_read_some(
        asio::buffer(stream->block), [this, stream](std::error_code failure, std::size_t size) {
          if (stream != stream_) return;
          if (failure) {
            fail(EventType::closed,
                 fmt::format("lost the connection to {}: {}", server_.text(), message_of(failure)));
            return;
          }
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
    asio::async_write(*stream->tls, asio::buffer(stream->writing),
                      [this, stream](std::error_code failure, std::size_t /*size*/) {
                        if (failure || stream != stream_) return;
                        stream->writing.clear();
                        write(stream);
                      });
  }

  net::HostPort server_;
  std::string pin_;
  bool requires_ca_;
  asio::io_context io_{1};
  Dialer dialer_;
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

std::unique_ptr<PacketTransport> make_socket_transport(const ClientOptions& options, Resolver resolver) {
  return std::make_unique<SocketTransport>(options, std::move(resolver));
}

std::unique_ptr<PacketTransport> make_transport(const ClientOptions& options) {
  return make_socket_transport(options, system_resolver);
}

}  // namespace tilewire::sdk
