#include "net/channel/channel.hpp"

#include <algorithm>
#include <cassert>
#include <tuple>

#include "net/varint.hpp"
#include "tilewire/v1/session.pb.h"

namespace tilewire::net {
namespace {

constexpr PacketNumber ack_window = 64;
constexpr std::size_t max_in_flight = 256;
/// A packet counts as lost once a packet that was sent this much later has been acknowledged. With a smaller
/// gap, the two may only have been reordered.
constexpr Time reordering_allowance = 25ms;
constexpr float loss_average_packets = 300;
constexpr int round_trip_average_samples = 8;

// All channels of a thread share these buffers, so that the buffers stay in the CPU's cache.
thread_local std::string plaintext_buffer;
thread_local std::string sealed_buffer;

void update_loss_average(float& share, float sample) { share += (sample - share) / loss_average_packets; }

/// Whether an ack and its bit mask of missing packets include `number`, which must be less than `expected`.
bool acknowledged(PacketNumber number, PacketNumber expected, std::uint64_t missing) {
  const PacketNumber behind = expected - 1 - number;
  return behind == 0 || (behind <= ack_window && (missing >> (behind - 1) & 1) == 0);
}

/// Parses a packet and reuses the memory of its inputs. `ParseFromString` would free that memory and allocate
/// it again for every packet.
bool parse(const std::string& payload, v1::Packet& packet) {
  v1::Inputs* inputs = packet.release_inputs();
  packet.Clear();
  if (inputs != nullptr) inputs->Clear();
  packet.set_allocated_inputs(inputs);
  return packet.MergeFromString(payload);
}

}  // namespace

void Channel::rekey(ConnectionId connection, std::string_view send_secret, std::string_view receive_secret,
                    PacketNumber first) {
  connection_ = connection;
  send_cipher_.emplace(send_secret);
  receive_cipher_.emplace(receive_secret);
  next_number_ = expected_ = first;
  missing_ = 0;
  newest_received_at_.reset();
  in_flight_.clear();
  deliveries_.clear();
  sender_.resend_all();
}

std::optional<Channel::Received> Channel::open(std::string_view bytes, v1::Packet& packet) {
  if (!receive_cipher_ || connection_of(bytes) != connection_ || connection_ == ConnectionId::none)
    return std::nullopt;
  const PacketNumber number = number_of(bytes, expected_);
  const bool newest = number >= expected_;
  if (!newest && (expected_ - 1 - number > ack_window || acknowledged(number, expected_, missing_)))
    return std::nullopt;
  if (!receive_cipher_->open(number, bytes, plaintext_buffer) || !parse(plaintext_buffer, packet))
    return std::nullopt;
  return Received{number, newest};
}

void Channel::accept(Received received, const v1::Packet& packet, Time now) {
  read_acks(packet, now);
  if (!std::ranges::all_of(packet.runs(), [&](const v1::Run& run) { return receiver_.read(run); })) return;

  if (!received.newest) {
    missing_ &= ~(std::uint64_t{1} << (expected_ - 2 - received.number));
    loss_in_ = std::max(0.0F, loss_in_ - 1 / loss_average_packets);
    return;
  }
  const PacketNumber skipped = received.number - expected_;
  missing_ <<= 1;
  for (PacketNumber i = 0; i < std::min(skipped, ack_window); ++i) missing_ = missing_ << 1 | 1;
  // A long gap is an outage and says little about the usual loss, so only its first packets are counted.
  for (PacketNumber i = 0; i < std::min<PacketNumber>(skipped, 4); ++i) update_loss_average(loss_in_, 1);
  update_loss_average(loss_in_, 0);
  expected_ = received.number + 1;
  newest_received_at_ = now;
}

void Channel::read_acks(const v1::Packet& packet, Time now) {
  if (packet.ack() == 0 || packet.ack() > next_number_) return;
  const auto newest = std::ranges::find(in_flight_, packet.ack() - 1, &SentPacket::number);
  const bool newly_acked = newest != in_flight_.end();
  const Time newest_sent = newly_acked ? newest->at : Time::min();
  if (newly_acked) {
    const Time sample =
        std::max(Time{}, now - newest_sent - std::chrono::milliseconds(packet.ack_delay_ms()));
    round_trip_ = round_trip_ ? *round_trip_ + (sample - *round_trip_) / round_trip_average_samples : sample;
  }
  std::erase_if(in_flight_, [&](const SentPacket& sent) {
    if (sent.number >= packet.ack()) return false;
    const bool delivered = acknowledged(sent.number, packet.ack(), packet.missing());
    if (!delivered && sent.at + reordering_allowance > newest_sent) return false;
    record_delivery(sent.number, delivered);
    return true;
  });
}

void Channel::record_delivery(PacketNumber number, bool delivered) {
  update_loss_average(loss_out_, delivered ? 0 : 1);
  sender_.on_delivery(number, delivered);
  deliveries_.push_back({number, delivered});
}

const std::vector<DeliveryStatus>& Channel::take_deliveries() {
  thread_local std::vector<DeliveryStatus> taken;
  taken.assign(deliveries_.begin(), deliveries_.end());
  deliveries_.clear();
  return taken;
}

std::string_view Channel::seal(v1::Packet& packet, Time now, const EncodedField& more) {
  packet.set_ack(newest_received_at_ ? expected_ : 0);
  packet.set_missing(missing_);
  packet.set_ack_delay_ms(static_cast<std::uint32_t>((now - newest_received_at_.value_or(now)) / 1ms));
  std::ignore = packet.SerializeToString(&plaintext_buffer);  // It fails only above 2 GiB.
  append_field(more.number, more.content, plaintext_buffer);
  assert(send_cipher_ && plaintext_buffer.size() <= max_payload_bytes);
  if (send_cipher_) send_cipher_->seal(connection_, next_number_, plaintext_buffer, sealed_buffer);

  if (in_flight_.size() == max_in_flight) {
    record_delivery(in_flight_.front().number, false);
    in_flight_.erase(in_flight_.begin());
  }
  in_flight_.push_back({next_number_++, now});
  return sealed_buffer;
}

std::string packet_frame(std::string_view packet) {
  v1::Frame frame;
  frame.set_packet(packet.data(), packet.size());
  return frame.SerializeAsString();
}

}  // namespace tilewire::net
