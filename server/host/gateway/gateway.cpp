#include "host/gateway/gateway.hpp"

#include <netinet/tcp.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/ip/v6_only.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>
#include <nlohmann/json.hpp>

#include "host/gateway/client_address.hpp"
#include "host/gateway/frame_stream.hpp"
#include "host/gateway/sniffer.hpp"
#include "host/gateway/web_connection.hpp"
#include "host/io/certificate.hpp"
#include "host/io/clock.hpp"

namespace tilewire::host {
namespace {

using namespace std::chrono_literals;
using asio::ip::tcp;
using match::StreamId;
using StreamPtr = std::shared_ptr<FrameStream>;

constexpr net::Time poll_period = 500ms;
constexpr net::Time accept_retry_delay = 100ms;
/// A stream that is being closed stays open for this long, so that the client can read the goodbye frame.
constexpr net::Time linger_timeout = 2s;
/// The kernel accepts no more data while it holds this many unsent bytes. Snapshots then wait in the stream's
/// own queue, where a newer one can replace them.
constexpr int kernel_unsent_bytes = 2048;
/// An HTTP connection may hold a socket and a file. With this divisor, players keep half of the descriptors.
constexpr rlim_t http_descriptor_divisor = 4;

IpAddress ip_address_of(const tcp::endpoint& endpoint) {
  const asio::ip::address address = endpoint.address();
  return {
      (address.is_v4() ? asio::ip::make_address_v6(asio::ip::v4_mapped, address.to_v4()) : address.to_v6())
          .to_bytes()};
}

ConnectionPool::Limits new_connection_limits(const Gateway::Setup& setup) {
  const std::size_t for_pages = setup.web.enabled ? setup.web.connections_per_address : 0;
  return {setup.limits.unfinished_joins, setup.limits.connections_per_address + for_pages,
          setup.limits.hello_time};
}

ConnectionPool::Limits http_connection_limits(const web::Options& options) {
  rlimit descriptors{};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  return {std::clamp<std::size_t>(descriptors.rlim_cur / http_descriptor_divisor, 1, options.connections),
          options.connections_per_address, options.timeout};
}

}  // namespace

class Gateway::Loop {
 public:
  explicit Loop(const Setup& setup)
      : log_(setup.log),
        proxies_(setup.web.trusted_proxies),
        new_connections_(new_connection_limits(setup)),
        http_connections_(http_connection_limits(setup.web)) {
    use_certificate(setup.certificate_file, setup.key_file);
    if (setup.web.enabled) site_.emplace(io, setup.web, setup.documents);
  }

  // OpenSSL keeps the old context for as long as a connection uses it.
  void use_certificate(const std::string& certificate_file, const std::string& key_file) {
    asio::ssl::context context(asio::ssl::context::tlsv13_server);
    fingerprint = install_certificate(*context.native_handle(), certificate_file, key_file);
    SSL_CTX_set_num_tickets(context.native_handle(), 0);
    SSL_CTX_set_session_cache_mode(context.native_handle(), SSL_SESS_CACHE_OFF);
    tls_ = std::move(context);
  }

  net::HostPort listen(const net::HostPort& address) {
    tcp::endpoint endpoint(tcp::v6(), address.port);
    std::error_code failure;
    acceptor_.close(failure);
    if (!address.host.empty()) {
      endpoint = *tcp::resolver(io).resolve(address.host, std::to_string(address.port)).begin();
    } else if (tcp::acceptor(io).open(tcp::v6(), failure)) {
      endpoint = {tcp::v4(), address.port};
    }
    acceptor_.open(endpoint.protocol());
    acceptor_.set_option(tcp::acceptor::reuse_address(true));
    if (endpoint.address().is_v6()) acceptor_.set_option(asio::ip::v6_only(false));
    acceptor_.bind(endpoint);
    acceptor_.listen();
    return {endpoint.address().to_string(), acceptor_.local_endpoint().port()};
  }

  void run(lobby::Lobby& lobby, Handlers handlers) {
    lobby_ = &lobby;
    handlers_ = std::move(handlers);
    connect_stages();
    accept();
    poll();
    await_signal();
    await_wake();
    io.run();
  }

  void stop_accepting() {
    stopping_ = true;
    std::error_code ignored;
    acceptor_.close(ignored);
    if (lingering_ == 0) handlers_.on_streams_closed();
  }

  GatewayCounts counts() const {
    GatewayCounts all = counts_;
    all.new_connections = new_connections_.size();
    all.http_connections = http_connections_.size();
    return all;
  }

  void wake() { eventfd_write(wake_event_.native_handle(), 1); }

  /// Returns null if the stream is gone.
  FrameStream* find(StreamId id) const {
    const auto found = streams_.find(id);
    return found == streams_.end() ? nullptr : found->second.get();
  }

  void close(StreamId id) {
    FrameStream* stream = find(id);
    if (stream == nullptr || stream->closing_since()) return;
    ++lingering_;
    stream->close();
  }

 private:
  /// It is declared before `io`, because `io` may still own streams that use it when `io` is destroyed.
  asio::ssl::context tls_{asio::ssl::context::tlsv13_server};

 public:
  asio::io_context io{1};
  std::string fingerprint;

 private:
  void connect_stages() {
    sniffer_context_ = {&tls_, &new_connections_, &counts_, lobby_, [this](Accepted connection) {
                          open_stream(match::Path::tls, std::move(connection), {});
                        }};
    stream_context_ = {&io, &counts_, lobby_, [this](const FrameStream& stream) { forget(stream); }};
    if (!site_) return;
    sniffer_context_.on_http = [this](Accepted connection) {
      std::make_shared<WebConnection>(web_context_, std::move(connection))->start();
    };
    web_context_ = {
        &new_connections_,
        &http_connections_,
        &request_limits_,
        &counts_,
        &*site_,
        [this](const IpAddress& peer, const http::Request& request) { return limit_key(peer, request); },
        [this](Accepted connection, std::string response) {
          open_stream(match::Path::websocket, std::move(connection), std::move(response));
        }};
  }

  void accept() {
    acceptor_.async_accept([this](std::error_code failure, tcp::socket socket) {
      if (stopping_) return;
      if (!failure) {
        sniff(std::move(socket));
        accept();
        return;
      }
      // The process probably has no descriptors left. Clients that are connected are not affected.
      ++counts_.accept_failures;
      accept_timer_.expires_after(accept_retry_delay);
      accept_timer_.async_wait([this](std::error_code /*cancelled*/) { accept(); });
    });
  }

  void sniff(tcp::socket socket) {
    std::error_code failure;
    Accepted connection{.peer = ip_address_of(socket.remote_endpoint(failure)), .since = now()};
    if (!failure) connection.local = ip_address_of(socket.local_endpoint(failure));
    if (failure) {
      ++counts_.failed_handshakes;
      return;
    }
    connection.limit_key = proxies_.limit_key(connection.peer);
    socket.set_option(tcp::no_delay(true), failure);
    setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &kernel_unsent_bytes,
               sizeof kernel_unsent_bytes);
    std::make_shared<Sniffer>(sniffer_context_, std::move(socket), std::move(connection))->start();
  }

  std::string limit_key(const IpAddress& peer, const http::Request& request) {
    const std::vector<std::string_view> forwarded_for = request.header_list("X-Forwarded-For");
    if (!forwarded_for.empty() && peer.is_loopback() && !proxies_.contains(peer) &&
        !std::exchange(warned_of_proxy_, true)) {
      log_->write(
          Log::Level::warning, "proxy not trusted",
          {{"address", peer.text()},
           {"detail",
            "its clients count as loopback, so the limits for each address do not apply to them. Name "
            "the proxy with --trusted-proxy"}});
    }
    if (forwarded_for.empty() && proxies_.contains(peer) && !std::exchange(warned_of_missing_header_, true)) {
      log_->write(
          Log::Level::warning, "proxy names no client",
          {{"address", peer.text()},
           {"detail", "the limits for each address do not apply to a request without X-Forwarded-For"}});
    }
    return proxies_.limit_key(peer, forwarded_for);
  }

  void open_stream(match::Path kind, Accepted connection, std::string first_bytes) {
    const StreamId id{++last_stream_};
    const auto stream = std::make_shared<FrameStream>(stream_context_, id, kind, std::move(connection),
                                                      std::move(first_bytes));
    streams_[id] = stream;
    if (kind == match::Path::websocket) ++counts_.websockets;
    stream->start();
  }

  /// The caller of `FrameStream::drop` keeps the stream alive.
  void forget(const FrameStream& stream) {
    streams_.erase(stream.id());
    if (stream.kind() == match::Path::websocket) --counts_.websockets;
    if (!stream.closing_since()) {
      lobby_->closed(stream.id());
    } else if (--lingering_ == 0 && stopping_) {
      handlers_.on_streams_closed();
    }
  }

  void poll() {
    lobby_->poll(now());
    new_connections_.poll(now());
    http_connections_.poll(now());
    request_limits_.poll(now());
    std::vector<StreamPtr> overdue;
    for (const auto& [id, stream] : streams_) {
      if (stream->closing_since() && now() - *stream->closing_since() > linger_timeout)
        overdue.push_back(stream);
    }
    for (const StreamPtr& stream : overdue) stream->drop();
    handlers_.on_poll();
    poll_timer_.expires_after(poll_period);
    poll_timer_.async_wait([this](std::error_code /*cancelled*/) { poll(); });
  }

  void await_signal() {
    signals_.async_wait([this](std::error_code failure, int signal) {
      if (failure) return;
      const bool lost_terminal = had_terminal_ && isatty(STDERR_FILENO) == 0;
      signal == SIGHUP && !lost_terminal ? handlers_.on_reload_signal() : handlers_.on_signal();
      await_signal();
    });
  }

  void await_wake() {
    wake_event_.async_read_some(asio::buffer(&wake_count_, sizeof wake_count_),
                                [this](std::error_code failure, std::size_t /*size*/) {
                                  if (failure) return;
                                  handlers_.on_wake();
                                  await_wake();
                                });
  }

  const Log* log_;
  TrustedProxies proxies_;
  GatewayCounts counts_;
  /// The connections that have not yet shown whether they are players, and those that download files.
  ConnectionPool new_connections_;
  ConnectionPool http_connections_;
  RequestLimits request_limits_;
  std::optional<web::Site> site_;
  Sniffer::Context sniffer_context_;
  WebConnection::Context web_context_;
  FrameStream::Context stream_context_;
  tcp::acceptor acceptor_{io};
  asio::steady_timer poll_timer_{io};
  asio::steady_timer accept_timer_{io};
  asio::signal_set signals_{io, SIGTERM, SIGINT, SIGHUP};
  bool had_terminal_ = isatty(STDERR_FILENO) == 1;
  lobby::Lobby* lobby_ = nullptr;
  asio::posix::stream_descriptor wake_event_{io, eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
  eventfd_t wake_count_ = 0;
  Handlers handlers_;
  std::map<StreamId, StreamPtr> streams_;
  std::uint64_t last_stream_ = 0;
  std::size_t lingering_ = 0;
  bool stopping_ = false;
  bool warned_of_proxy_ = false;
  bool warned_of_missing_header_ = false;
};

Gateway::Gateway(const Setup& setup) : loop_(std::make_unique<Loop>(setup)) {}
Gateway::~Gateway() = default;

net::HostPort Gateway::listen(const net::HostPort& address) { return loop_->listen(address); }
const std::string& Gateway::fingerprint() const { return loop_->fingerprint; }
void Gateway::use_certificate(const std::string& certificate_file, const std::string& key_file) {
  loop_->use_certificate(certificate_file, key_file);
}
GatewayCounts Gateway::counts() const { return loop_->counts(); }
asio::io_context& Gateway::io() { return loop_->io; }

std::string Gateway::local_address(StreamId stream) const {
  const FrameStream* found = loop_->find(stream);
  return found != nullptr ? found->local_address().text() : "";
}

void Gateway::run(lobby::Lobby& lobby, Handlers handlers) { loop_->run(lobby, std::move(handlers)); }

void Gateway::wake() { loop_->wake(); }
void Gateway::stop_accepting() { loop_->stop_accepting(); }
void Gateway::quit() { loop_->io.stop(); }
void Gateway::post(std::function<void()> work) { asio::post(loop_->io, std::move(work)); }
void Gateway::send(StreamId stream, std::string frame, net::Queueing queueing) {
  if (FrameStream* found = loop_->find(stream)) found->send(std::move(frame), queueing);
}
void Gateway::send_world(StreamId stream, std::shared_ptr<const std::string> frame) {
  if (FrameStream* found = loop_->find(stream)) found->send_world(std::move(frame));
}
void Gateway::close(StreamId stream) { loop_->close(stream); }

}  // namespace tilewire::host
