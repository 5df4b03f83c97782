#include "host/io/gateway.hpp"

#include <netinet/tcp.h>
#include <sys/eventfd.h>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/ip/v6_only.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/ssl.hpp>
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
constexpr net::Time accept_pause = 100ms;
/// A stream that is being closed gets this long to take its goodbye.
constexpr net::Time linger = 2s;
constexpr std::size_t max_lingering = 512;
constexpr std::size_t max_unsent_bytes = std::size_t{8} << 20;
/// With more than this unsent, the kernel takes no more, so snapshots wait where a newer one can replace
/// them.
constexpr int kernel_unsent_bytes = 2048;

/// What the limit for one address counts by. An IPv6 user has a whole /64, and loopback has no limit.
std::string origin_of(asio::ip::address address) {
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
  std::array<char, 2048> block{};
  bool secured = false;
  std::optional<net::Time> closing_since;
};
using Shared = std::shared_ptr<Stream>;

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
    await_ring();
    io.run();
  }

  void stop() {
    stopping_ = true;
    std::error_code ignored;
    acceptor_.close(ignored);
    if (lingering_ == 0) io.stop();
  }

  void ring() { eventfd_write(bell_.native_handle(), 1); }

  void send(StreamId id, std::string frame, bool replaceable) {
    const Shared stream = find(id);
    if (!stream) return;
    if (stream->unsent.bytes() > max_unsent_bytes) {
      // Not here and now, since the lobby is the caller.
      asio::post(io, [this, stream] { drop(stream); });
      return;
    }
    if (stream->unsent.push(std::move(frame), replaceable)) ++counts.stale_snapshots;
    write(stream);
  }

  void send_world(StreamId id, std::shared_ptr<const std::string> frame) {
    const Shared stream = find(id);
    if (!stream) return;
    stream->world = std::move(frame);
    write(stream);
  }

  void close(StreamId id) {
    const Shared stream = find(id);
    if (!stream || stream->closing_since) return;
    stream->closing_since = now();
    if (++lingering_ > max_lingering && !stream->secured) {
      drop(stream);
    } else {
      write(stream);
    }
  }

 private:
  /// First, since the streams that `io` still holds when it is destroyed refer to it.
  asio::ssl::context tls_{asio::ssl::context::tlsv13_server};

 public:
  asio::io_context io{1};
  std::string fingerprint;
  Counts counts;

 private:
  Shared find(StreamId id) const {
    const auto found = streams_.find(id);
    return found == streams_.end() ? nullptr : found->second;
  }

  void accept() {
    acceptor_.async_accept([this](std::error_code failure, tcp::socket socket) {
      if (stopping_) return;
      if (!failure) {
        welcome(std::move(socket));
        accept();
        return;
      }
      // Most likely there are no descriptors left. Those who have one play on.
      ++counts.accept_failures;
      accept_timer_.expires_after(accept_pause);
      accept_timer_.async_wait([this](std::error_code /*cancelled*/) { accept(); });
    });
  }

  void welcome(tcp::socket socket) {
    std::error_code failure;
    const tcp::endpoint from = socket.remote_endpoint(failure);
    if (failure) return;
    socket.set_option(tcp::no_delay(true), failure);
    setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &kernel_unsent_bytes,
               sizeof kernel_unsent_bytes);
    const auto stream = std::make_shared<Stream>(StreamId{++last_stream_}, std::move(socket), tls_);
    streams_[stream->id] = stream;
    stream->tls.async_handshake(asio::ssl::stream_base::server, [this, stream](std::error_code refusal) {
      if (refusal) {
        ++counts.failed_handshakes;
        drop(stream);
        return;
      }
      stream->secured = true;
      read(stream);
      write(stream);
    });
    lobby_->opened(stream->id, origin_of(from.address()), now());
  }

  void read(const Shared& stream) {
    stream->tls.async_read_some(asio::buffer(stream->block),
                                [this, stream](std::error_code failure, std::size_t size) {
                                  if (failure) {
                                    drop(stream);
                                    return;
                                  }
                                  stream->reader.feed({stream->block.data(), size});
                                  while (const auto frame = stream->reader.next())
                                    lobby_->received(stream->id, *frame, now());
                                  if (stream->reader.broken() && !stream->closing_since)
                                    lobby_->overran(stream->id);
                                  read(stream);
                                });
  }

  void write(const Shared& stream) {
    if (!stream->secured || !stream->writing.empty()) return;
    const std::shared_ptr<const std::string> world = std::move(stream->world);
    if (world) {
      net::append_big_endian(stream->writing, static_cast<std::uint32_t>(world->size()), 4);
    } else {
      stream->writing = stream->unsent.take();
    }
    if (stream->writing.empty()) {
      // Closing outright with unread data would reset the connection, and could destroy the goodbye on its
      // way.
      std::error_code ignored;
      if (stream->closing_since) stream->tls.lowest_layer().shutdown(tcp::socket::shutdown_send, ignored);
      return;
    }
    const std::array<asio::const_buffer, 2> parts{asio::buffer(stream->writing),
                                                  world ? asio::buffer(*world) : asio::const_buffer()};
    asio::async_write(stream->tls, parts,
                      [this, stream, world](std::error_code failure, std::size_t /*size*/) {
                        // A failure is left for the read to find, which first gets any goodbye that the
                        // client has sent.
                        if (failure) return;
                        stream->writing = std::string();
                        write(stream);
                      });
  }

  void drop(const Shared& stream) {
    if (streams_.erase(stream->id) == 0) return;
    std::error_code ignored;
    stream->tls.lowest_layer().close(ignored);
    if (!stream->closing_since) {
      lobby_->closed(stream->id);
    } else if (--lingering_ == 0 && stopping_) {
      io.stop();
    }
  }

  void poll() {
    lobby_->poll(now());
    std::vector<Shared> overdue;
    for (const auto& [id, stream] : streams_) {
      if (stream->closing_since && now() - *stream->closing_since > linger) overdue.push_back(stream);
    }
    for (const Shared& stream : overdue) drop(stream);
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

  void await_ring() {
    bell_.async_read_some(asio::buffer(&rings_, sizeof rings_),
                          [this](std::error_code failure, std::size_t /*size*/) {
                            if (failure) return;
                            handlers_.on_ring();
                            await_ring();
                          });
  }

  tcp::acceptor acceptor_{io};
  asio::steady_timer poll_timer_{io};
  asio::steady_timer accept_timer_{io};
  asio::signal_set signals_{io, SIGTERM, SIGINT};
  lobby::Lobby* lobby_ = nullptr;
  asio::posix::stream_descriptor bell_{io, eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
  eventfd_t rings_ = 0;
  Handlers handlers_;
  std::map<StreamId, Shared> streams_;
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

void Gateway::run(lobby::Lobby& lobby, Handlers handlers) { loop_->run(lobby, std::move(handlers)); }

void Gateway::ring() { loop_->ring(); }
void Gateway::stop() { loop_->stop(); }
void Gateway::post(std::function<void()> work) { asio::post(loop_->io, std::move(work)); }
void Gateway::send(StreamId stream, std::string frame, bool replaceable) {
  loop_->send(stream, std::move(frame), replaceable);
}
void Gateway::send_world(StreamId stream, std::shared_ptr<const std::string> frame) {
  loop_->send_world(stream, std::move(frame));
}
void Gateway::close(StreamId stream) { loop_->close(stream); }

}  // namespace tilewire::host
