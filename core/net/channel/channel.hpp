// One end of a connection's packet exchange. A channel numbers, encrypts and acknowledges packets, drops
// duplicates, and detects loss. It works the same way over UDP and over the TCP stream.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/prefetch.hpp"
#include "net/channel/reliable.hpp"
#include "net/channel/seal.hpp"

namespace tilewire::net {

/// Whether a sent packet was delivered or lost.
struct DeliveryStatus {
  PacketNumber number = 0;
  bool delivered = false;
};

/// A field of a `Packet` whose message has been serialized already. It is left out if that is empty.
struct EncodedField {
  int number = 0;
  std::string_view content{};
};

class Channel {
 public:
  /// The most bytes that the fields of a packet need, apart from its runs, snapshot and inputs.
  static constexpr std::size_t overhead_bytes = 48;

  struct Received {
    PacketNumber number = 0;
    /// True if no packet with a higher number has arrived.
    bool newest = false;
  };

  /// Switches to new keys, and restarts the packet numbers at `first`. Packets in flight count as lost.
  void rekey(ConnectionId connection, std::string_view send_secret, std::string_view receive_secret,
             PacketNumber first);

  /// Decrypts and parses a packet. Returns nothing if the packet is forged, malformed, a duplicate, or too
  /// old to check for duplicates.
  std::optional<Received> open(std::string_view bytes, v1::Packet& packet);
  /// Processes the acks and reliable items of an opened packet, and marks the packet to be acknowledged. The
  /// sender counts a packet that is not accepted as lost, and sends its content again.
  void accept(Received received, const v1::Packet& packet, Time now);
  /// Returns the packets that were found to be delivered or lost since the last call. The list is valid until
  /// this thread calls this function again, on any channel.
  const std::vector<DeliveryStatus>& take_deliveries();

  PacketNumber next_number() const { return next_number_; }
  /// Adds the acks to a packet, then serializes and encrypts it. The result is valid until this thread seals
  /// another packet, on any channel.
  std::string_view seal(v1::Packet& packet, Time now, const EncodedField& more = {});

  /// The lists that sending or receiving a packet changes, for prefetching.
  std::array<MemoryRange, 2> memory() const {
    return {MemoryRange::of_items(in_flight_), MemoryRange::of_items(deliveries_)};
  }

  ReliableSender& sender() { return sender_; }
  ReliableReceiver& receiver() { return receiver_; }

  std::optional<Time> round_trip() const { return round_trip_; }
  /// The fraction of recent packets that were lost, in each direction.
  float loss_in() const { return loss_in_; }
  float loss_out() const { return loss_out_; }

 private:
  struct SentPacket {
    PacketNumber number = 0;
    Time at{};
  };

  void read_acks(const v1::Packet& packet, Time now);
  void record_delivery(PacketNumber number, bool delivered);

  ConnectionId connection_{};
  std::optional<Cipher> send_cipher_;
  std::optional<Cipher> receive_cipher_;
  PacketNumber next_number_ = 0;
  /// One more than the highest packet number received.
  PacketNumber expected_ = 0;
  /// A bit for each of the 64 packets before the highest one. A set bit means that the packet has not
  /// arrived.
  std::uint64_t missing_ = 0;
  std::optional<Time> newest_received_at_;

  std::vector<SentPacket> in_flight_;
  std::vector<DeliveryStatus> deliveries_;
  ReliableSender sender_;
  ReliableReceiver receiver_;
  std::optional<Time> round_trip_;
  float loss_in_ = 0;
  float loss_out_ = 0;
};

/// Wraps a sealed packet in a serialized `Frame`, to be sent on the TCP stream.
std::string packet_frame(std::string_view packet);

}  // namespace tilewire::net
