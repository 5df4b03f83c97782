// A thread that ticks one shard's matches on time.
#pragma once

#include <functional>
#include <thread>

#include "host/io/mailbox.hpp"
#include "host/io/udp_socket.hpp"
#include "host/recording_writer.hpp"
#include "match/shard/shard.hpp"

namespace tilewire::host {

class Worker : public match::ShardOutput {
 public:
  /// `to_lobby` is called on the worker's thread, and returns false for a message that it had to drop.
  Worker(match::Shard::Setup setup, std::unique_ptr<UdpSocket> socket,
         std::function<bool(match::ToLobby)> to_lobby, RecordingWriter* recordings);
  ~Worker() override;

  /// Returns false if the message was dropped. Any thread may call it.
  bool deliver(match::ToShard message);
  /// Returns true if one pass of the loop has taken several seconds, for example because a mode never
  /// returns. Any thread may call it.
  bool stuck() const;
  const match::Counters& counters() const { return shard_.counters(); }

  void send_datagram(const match::Endpoint& to, std::string_view bytes) override {
    socket_->queue(to, bytes);
  }
  void post(match::ToLobby message) override;
  void record(match::RecordingPart part) override { recordings_->write(std::move(part)); }

 private:
  void run();
  void flush();

  std::unique_ptr<UdpSocket> socket_;
  std::function<bool(match::ToLobby)> to_lobby_;
  /// It is null if matches are not recorded.
  RecordingWriter* recordings_;
  Mailbox<match::ToShard> inbox_;
  match::Shard shard_;
  /// When the current pass of the loop began. It is `Time::max()` while the thread sleeps.
  std::atomic<net::Time> busy_since_ = net::Time::max();
  std::thread thread_;
};

}  // namespace tilewire::host
