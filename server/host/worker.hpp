// A thread that ticks one shard's matches on time.
#pragma once

#include <functional>
#include <thread>

#include "host/io/mailbox.hpp"
#include "host/io/udp_socket.hpp"
#include "host/recording_writer.hpp"
#include "host/webrtc/data_channels.hpp"
#include "match/shard/shard.hpp"

namespace tilewire::host {

class Worker : public match::ShardOutput {
 public:
  /// What the workers share for WebRTC. It must outlive them.
  struct WebRtc {
    explicit WebRtc(std::size_t workers) : router(workers) {}

    webrtc::DtlsContext dtls;
    webrtc::Router router;
    /// The shared socket of the group, or null.
    std::unique_ptr<UdpSocket> socket;
  };

  /// `to_lobby` is called on the worker's thread, and returns false for a message that it had to drop.
  Worker(std::size_t index, const match::Shard::Setup& setup, std::unique_ptr<UdpSocket> socket,
         WebRtc& webrtc, std::function<bool(match::ToLobby)> to_lobby, RecordingWriter* recordings);
  ~Worker() override;

  /// Returns false if the message was dropped. Any thread may call it.
  bool deliver(match::ToShard message);
  /// Returns true if one pass of the loop has taken several seconds, for example because a mode never
  /// returns. Any thread may call it.
  bool stuck() const;
  const match::Counters& counters() const { return shard_.counters(); }

  void send_datagram(const match::Endpoint& to, std::string_view bytes) override;
  void allow_data_channel(net::ConnectionId connection, const std::string& password) override {
    data_channels_.allow(connection, password);
  }
  void close_data_channel(net::ConnectionId connection) override { data_channels_.remove(connection); }
  void post(match::ToLobby message) override;
  void record(match::RecordingPart part) override { recordings_->write(std::move(part)); }

 private:
  void run();
  /// Returns the number of datagrams that it has read.
  std::size_t receive(net::Time now);
  void flush();

  std::unique_ptr<UdpSocket> socket_;
  /// It is null if this is the only worker.
  const UdpSocket* shared_socket_;
  net::Time next_shared_read_{};
  std::function<bool(match::ToLobby)> to_lobby_;
  /// It is null if matches are not recorded.
  RecordingWriter* recordings_;
  Mailbox<match::ToShard> inbox_;
  match::Shard shard_;
  webrtc::DataChannels data_channels_;
  /// When the current pass of the loop began. It is `Time::max()` while the thread sleeps.
  std::atomic<net::Time> busy_since_ = net::Time::max();
  std::thread thread_;
};

}  // namespace tilewire::host
