// One end of a session's packets: it numbers, seals and acknowledges them, drops replays, and finds out which
// were lost. It does not care whether they go by UDP or by the stream.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "net/channel/reliable.hpp"
#include "net/channel/seal.hpp"

namespace tilewire::net {

/// What became of a packet that was sent.
struct DeliveryStatus {
  PacketNumber number = 0;
  bool delivered = false;
};

class Channel {
 public:
  /// Room for every field of a packet but its runs, snapshot and inputs.
  static constexpr std::size_t overhead_bytes = 48;

  struct Received {
    PacketNumber number = 0;
    /// No packet with a higher number has come.
    bool newest = false;
  };

  /// Starts counting afresh under new keys. What was on its way counts as lost.
  void rekey(ConnectionId connection, std::string_view send_secret, std::string_view receive_secret,
             PacketNumber first);

  /// Nothing for a packet that is forged, malformed, a replay, or too old to tell.
  std::optional<Received> open(std::string_view bytes, v1::Packet& packet);
  /// Takes an opened packet's acks and runs, and acknowledges it in turn. A packet that is not accepted
  /// counts as lost, so its content comes again.
  void accept(Received received, const v1::Packet& packet, Time now);
  /// The verdicts since the last call. The list lasts until the thread next asks any channel.
  const std::vector<DeliveryStatus>& take_deliveries();

  PacketNumber next_number() const { return next_number_; }
  /// Adds the acks. The result lasts until the thread next seals a packet.
  std::string_view seal(v1::Packet& packet, Time now);

  void prefetch() const;

  ReliableSender& sender() { return sender_; }
  ReliableReceiver& receiver() { return receiver_; }

  std::optional<Time> round_trip() const { return round_trip_; }
  /// The recent share of packets that were lost, each way.
  float loss_in() const { return loss_in_; }
  float loss_out() const { return loss_out_; }

 private:
  struct Sent {
    PacketNumber number = 0;
    Time at{};
  };

  void read_acks(const v1::Packet& packet, Time now);
  void record_delivery(PacketNumber number, bool delivered);

  ConnectionId connection_{};
  std::optional<Cipher> out_;
  std::optional<Cipher> in_;
  PacketNumber next_number_ = 0;
  /// One more than the highest number received, and a bit for each before that one which has not come.
  PacketNumber expected_ = 0;
  std::uint64_t missing_ = 0;
  std::optional<Time> newest_at_;

  std::vector<Sent> in_flight_;
  std::vector<DeliveryStatus> deliveries_;
  ReliableSender sender_;
  ReliableReceiver receiver_;
  std::optional<Time> round_trip_;
  float loss_in_ = 0;
  float loss_out_ = 0;
};

/// A sealed packet, as it goes by the stream.
std::string packet_frame(std::string_view packet);

}  // namespace tilewire::net
