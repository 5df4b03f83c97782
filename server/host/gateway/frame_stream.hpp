// The stream of a native client or of a WebSocket. It passes the frames that arrive to the lobby, and queues
// and writes the frames that the lobby sends.
#pragma once

#include <array>
#include <asio/io_context.hpp>
#include <list>

#include "host/gateway/accepted.hpp"
#include "host/gateway/framing.hpp"
#include "host/io/gateway_counts.hpp"
#include "lobby/lobby.hpp"

namespace tilewire::host {

class FrameStream : public std::enable_shared_from_this<FrameStream> {
 public:
  /// A stream that has more waiting is dropped.
  static constexpr std::size_t max_unsent_bytes = std::size_t{8} << 20;
  /// The same for pongs alone, since any client can ask for as many of those as it likes.
  static constexpr std::size_t max_unsent_reply_bytes = 65536;

  /// What all streams share.
  struct Context {
    asio::io_context* io = nullptr;
    GatewayCounts* counts = nullptr;
    lobby::Lobby* lobby = nullptr;
    /// Called once for each stream, when its socket has been closed.
    std::function<void(const FrameStream&)> on_dropped{};
  };

  /// `kind` is `tls` or `websocket`. `first_bytes` are sent as they are, before any frame.
  FrameStream(const Context& context, match::StreamId id, match::Path kind, Accepted connection,
              std::string first_bytes);

  /// Announces the stream to the lobby, and begins to read.
  void start();
  void send(std::string frame, net::Queueing queueing);
  void send_world(std::shared_ptr<const std::string> frame);
  /// Reads no more frames, drops the unsent frames of the world, and ends the stream after sending the rest.
  void close();
  /// Closes the socket at once.
  void drop();

  match::StreamId id() const { return id_; }
  match::Path kind() const { return kind_; }
  const IpAddress& local_address() const { return connection_.local; }
  /// The time of the first call of `close`.
  const std::optional<net::Time>& closing_since() const { return closing_since_; }

 private:
  void read();
  void on_bytes(std::string_view bytes);
  void end_input(Framing::State why);
  bool has_room();
  void write();
  void write_bytes(std::string_view bytes);

  const Context* context_;
  match::StreamId id_;
  match::Path kind_;
  Accepted connection_;
  std::unique_ptr<Framing> framing_;
  std::array<char, 2048> read_buffer_{};

  // What waits to be written, in the order in which it goes.
  std::string unsent_first_;
  std::list<lobby::SharedFrame> unsent_world_;
  net::FrameQueue unsent_frames_;
  /// How much of `unsent_first_` is the replies of the framing.
  std::size_t unsent_reply_bytes_ = 0;

  /// The bytes of the write in progress. If they end with the header of a frame of the world, that frame is
  /// written next.
  std::string writing_;
  lobby::SharedFrame writing_world_;
  std::optional<net::Time> closing_since_;
  bool wrote_closing_bytes_ = false;
  bool blocked_ = false;
  bool dropped_ = false;
};

}  // namespace tilewire::host
