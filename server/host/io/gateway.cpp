#include "host/io/gateway.hpp"

#include <netinet/tcp.h>
#include <sys/eventfd.h>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/ip/v6_only.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/ssl/context.hpp>
#include <asio/ssl/stream.hpp>
#include <asio/steady_timer.hpp>
#include <asio/write.hpp>

#include "host/io/certificate.hpp"
#include "host/io/clock.hpp"
#include "net/big_endian.hpp"
#include "net/channel/frames.hpp"

namespace tilewire::host {
namespace {

using namespace std::chrono_literals;
using asio::ip::tcp;
using match::StreamId;

constexpr net::Time poll_period = 500ms;
constexpr net::Time accept_retry_delay = 100ms;
/// A stream that is being closed stays open for this long, so that the client can read the goodbye frame.
constexpr net::Time linger_timeout = 2s;
/// With more closing streams than this, one that has not finished its handshake is closed at once.
constexpr std::size_t max_lingering = 512;
constexpr std::size_t stream_read_bytes = 2048;
constexpr std::size_t max_unsent_bytes = std::size_t{8} << 20;
/// The kernel accepts no more data while it holds this many unsent bytes. Snapshots then wait in the stream's
/// own queue, where a newer one can replace them.
constexpr int kernel_unsent_bytes = 2048;

/// Returns the key under which the limits for each address count a client. For IPv6 it is the /64 prefix,
/// because one user usually has all of it. For loopback, which has no limit, it is empty.
std::string address_limit_key(asio::ip::address address) {
  if (address.is_v6() && address.to_v6().is_v4_mapped())
    address = asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6());
  if (address.is_loopback()) return {};
  if (address.is_v4()) return address.to_string();
  auto bytes = address.to_v6().to_bytes();
  std::fill(bytes.begin() + 8, bytes.end(), 0);
  return asio::ip::address_v6(bytes).to_string() + "/64";
}

struct Stream {
  Stream(StreamId name, tcp::socket socket, asio::ssl::context& context)
      : id(name), tls(std::move(socket), context) {}

  StreamId id;
  asio::ssl::stream<tcp::socket> tls;
  net::FrameReader reader{net::max_client_frame_bytes};
  net::FrameQueue unsent;
  std::shared_ptr<const std::string> world;
  std::string writing;
  std::array<char, stream_read_bytes> read_buffer{};
  bool handshake_done = false;
  std::optional<net::Time> closing_since;
};
using StreamPtr = std::shared_ptr<Stream>;

}  // namespace

class Gateway::Loop {
 public:
  Loop(const std::string& certificate_file, const std::string& key_file)
      : fingerprint(install_certificate(*tls_.native_handle(), certificate_file, key_file)) {
    SSL_CTX_set_num_tickets(tls_.native_handle(), 0);
    SSL_CTX_set_session_cache_mode(tls_.native_handle(), SSL_SESS_CACHE_OFF);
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

  void wake() { eventfd_write(wake_event_.native_handle(), 1); }

  void send(StreamId id, std::string frame, bool replaceable) {
    const StreamPtr stream = find(id);
    if (!stream) return;
    if (stream->unsent.bytes() > max_unsent_bytes) {
      // Dropping calls the lobby, and the lobby is the caller here, so it has to happen later.
      asio::post(io, [this, stream] { drop(stream); });
      return;
    }
    if (stream->unsent.push(std::move(frame), replaceable)) ++counts.stale_snapshots;
    write(stream);
  }

  void send_world(StreamId id, std::shared_ptr<const std::string> frame) {
    const StreamPtr stream = find(id);
    if (!stream) return;
    stream->world = std::move(frame);
    write(stream);
  }

  void close(StreamId id) {
    const StreamPtr stream = find(id);
    if (!stream || stream->closing_since) return;
    stream->closing_since = now();
    if (++lingering_ > max_lingering && !stream->handshake_done) {
      drop(stream);
    } else {
      write(stream);
    }
  }

 private:
  /// It is declared before `io`, because `io` may still own streams that use it when `io` is destroyed.
  asio::ssl::context tls_{asio::ssl::context::tlsv13_server};

 public:
  asio::io_context io{1};
  std::string fingerprint;
  Counts counts;

 private:
  StreamPtr find(StreamId id) const {
    const auto found = streams_.find(id);
    return found == streams_.end() ? nullptr : found->second;
  }

  void accept() {
    acceptor_.async_accept([this](std::error_code failure, tcp::socket socket) {
      if (stopping_) return;
      if (!failure) {
        start_handshake(std::move(socket));
        accept();
        return;
      }
      // The process probably has no descriptors left. Clients that are connected are not affected.
      ++counts.accept_failures;
      accept_timer_.expires_after(accept_retry_delay);
      accept_timer_.async_wait([this](std::error_code /*cancelled*/) { accept(); });
    });
  }

  void start_handshake(tcp::socket socket) {
    std::error_code failure;
    const tcp::endpoint from = socket.remote_endpoint(failure);
    if (failure) return;
    socket.set_option(tcp::no_delay(true), failure);
    setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &kernel_unsent_bytes,
               sizeof kernel_unsent_bytes);
    const auto stream = std::make_shared<Stream>(StreamId{++last_stream_}, std::move(socket), tls_);
    streams_[stream->id] = stream;
    stream->tls.async_handshake(asio::ssl::stream_base::server,
                                [this, stream](std::error_code handshake_failure) {
                                  if (handshake_failure) {
                                    ++counts.failed_handshakes;
                                    drop(stream);
                                    return;
                                  }
                                  stream->handshake_done = true;
                                  read(stream);
                                  write(stream);
                                });
    lobby_->opened(stream->id, address_limit_key(from.address()), now());
  }

  void read(const StreamPtr& stream) {
    stream->tls.async_read_some(asio::buffer(stream->read_buffer),
                                [this, stream](std::error_code failure, std::size_t size) {
                                  if (failure) {
                                    drop(stream);
                                    return;
                                  }
                                  stream->reader.feed({stream->read_buffer.data(), size});
                                  while (const auto frame = stream->reader.next())
                                    lobby_->received(stream->id, *frame, now());
                                  if (stream->reader.broken() && !stream->closing_since)
                                    lobby_->frame_too_large(stream->id);
                                  read(stream);
                                });
  }

  void write(const StreamPtr& stream) {
    if (!stream->handshake_done || !stream->writing.empty()) return;
    const std::shared_ptr<const std::string> world = std::move(stream->world);
    if (world) {
      net::append_big_endian(stream->writing, static_cast<std::uint32_t>(world->size()), 4);
    } else {
      stream->writing = stream->unsent.take();
    }
    if (stream->writing.empty()) {
      // Only the sending direction is closed. Closing a socket that has unread data resets the connection,
      // and the client might then lose the goodbye frame.
      std::error_code ignored;
      if (stream->closing_since) stream->tls.lowest_layer().shutdown(tcp::socket::shutdown_send, ignored);
      return;
    }
    const std::array<asio::const_buffer, 2> parts{asio::buffer(stream->writing),
                                                  world ? asio::buffer(*world) : asio::const_buffer()};
    asio::async_write(stream->tls, parts,
                      [this, stream, world](std::error_code failure, std::size_t /*size*/) {
                        // The pending read handles a failure, after it has delivered any goodbye from the
                        // client.
                        if (failure) return;
                        stream->writing = std::string();
                        write(stream);
                      });
  }

  void drop(const StreamPtr& stream) {
    if (streams_.erase(stream->id) == 0) return;
    std::error_code ignored;
    stream->tls.lowest_layer().close(ignored);
    if (!stream->closing_since) {
      lobby_->closed(stream->id);
    } else if (--lingering_ == 0 && stopping_) {
      handlers_.on_streams_closed();
    }
  }

  void poll() {
    lobby_->poll(now());
    std::vector<StreamPtr> overdue;
    for (const auto& [id, stream] : streams_) {
      if (stream->closing_since && now() - *stream->closing_since > linger_timeout) overdue.push_back(stream);
    }
    for (const StreamPtr& stream : overdue) drop(stream);
    handlers_.on_poll();
    poll_timer_.expires_after(poll_period);
    poll_timer_.async_wait([this](std::error_code /*cancelled*/) { poll(); });
  }

  void await_signal() {
    signals_.async_wait([this](std::error_code failure, int /*signal*/) {
      if (failure) return;
      handlers_.on_signal();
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

  tcp::acceptor acceptor_{io};
  asio::steady_timer poll_timer_{io};
  asio::steady_timer accept_timer_{io};
  asio::signal_set signals_{io, SIGTERM, SIGINT};
  lobby::Lobby* lobby_ = nullptr;
  asio::posix::stream_descriptor wake_event_{io, eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
  eventfd_t wake_count_ = 0;
  Handlers handlers_;
  std::map<StreamId, StreamPtr> streams_;
  std::uint64_t last_stream_ = 0;
  std::size_t lingering_ = 0;
  bool stopping_ = false;
};

Gateway::Gateway(const std::string& certificate_file, const std::string& key_file)
    : loop_(std::make_unique<Loop>(certificate_file, key_file)) {}
Gateway::~Gateway() = default;

net::HostPort Gateway::listen(const net::HostPort& address) { return loop_->listen(address); }
const std::string& Gateway::fingerprint() const { return loop_->fingerprint; }
const Gateway::Counts& Gateway::counts() const { return loop_->counts; }
asio::io_context& Gateway::io() { return loop_->io; }

void Gateway::run(lobby::Lobby& lobby, Handlers handlers) { loop_->run(lobby, std::move(handlers)); }

void Gateway::wake() { loop_->wake(); }
void Gateway::stop_accepting() { loop_->stop_accepting(); }
void Gateway::quit() { loop_->io.stop(); }
void Gateway::post(std::function<void()> work) { asio::post(loop_->io, std::move(work)); }
void Gateway::send(StreamId stream, std::string frame, bool replaceable) {
  loop_->send(stream, std::move(frame), replaceable);
}
void Gateway::send_world(StreamId stream, std::shared_ptr<const std::string> frame) {
  loop_->send_world(stream, std::move(frame));
}
void Gateway::close(StreamId stream) { loop_->close(stream); }

}  // namespace tilewire::host
