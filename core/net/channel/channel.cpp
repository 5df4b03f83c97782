#include "net/channel/channel.hpp"

#include <algorithm>
#include <cassert>

#include "sim/footprint.hpp"
#include "tilewire/v1/session.pb.h"

namespace tilewire::net {
namespace {

constexpr PacketNumber ack_window = 64;
constexpr std::size_t max_in_flight = 256;
/// A packet is lost once one that was sent this much later has arrived. Any closer, and it may be overtaken.
constexpr Time reordering = 25ms;
constexpr float loss_memory = 300;
constexpr int round_trip_memory = 8;

// Shared by a thread's channels, so that they stay in the cache.
thread_local std::string plain;
thread_local std::string sealed;

void blend(float& share, float sample) { share += (sample - share) / loss_memory; }

/// Whether the acks cover a packet that is at most the newest they name.
bool acknowledged(PacketNumber number, PacketNumber expected, std::uint64_t missing) {
  const PacketNumber behind = expected - 1 - number;
  return behind == 0 || (behind <= ack_window && (missing >> (behind - 1) & 1) == 0);
}

/// Keeps the room that the inputs have grown, where a plain parse would free it and take it again.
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
  out_.emplace(send_secret);
  in_.emplace(receive_secret);
  next_number_ = expected_ = first;
  missing_ = 0;
  newest_at_.reset();
  in_flight_.clear();
  deliveries_.clear();
  sender_.resend_all();
}

std::optional<Channel::Received> Channel::open(std::string_view bytes, v1::Packet& packet) {
  if (!in_ || connection_of(bytes) != connection_ || connection_ == ConnectionId::none) return std::nullopt;
  const PacketNumber number = number_of(bytes, expected_);
  const bool newest = number >= expected_;
  if (!newest && (expected_ - 1 - number > ack_window || acknowledged(number, expected_, missing_)))
    return std::nullopt;
  if (!in_->open(number, bytes, plain) || !parse(plain, packet)) return std::nullopt;
  return Received{number, newest};
}

void Channel::accept(Received received, const v1::Packet& packet, Time now) {
  read_acks(packet, now);
  if (!std::ranges::all_of(packet.runs(), [&](const v1::Run& run) { return receiver_.read(run); })) return;

  if (!received.newest) {
    missing_ &= ~(std::uint64_t{1} << (expected_ - 2 - received.number));
    loss_in_ = std::max(0.0F, loss_in_ - 1 / loss_memory);
    return;
  }
  const PacketNumber skipped = received.number - expected_;
  missing_ <<= 1;
  for (PacketNumber i = 0; i < std::min(skipped, ack_window); ++i) missing_ = missing_ << 1 | 1;
  // A long gap is an outage, and says little of how lossy the link is.
  for (PacketNumber i = 0; i < std::min<PacketNumber>(skipped, 4); ++i) blend(loss_in_, 1);
  blend(loss_in_, 0);
  expected_ = received.number + 1;
  newest_at_ = now;
}

void Channel::read_acks(const v1::Packet& packet, Time now) {
  if (packet.ack() == 0 || packet.ack() > next_number_) return;
  const auto newest = std::ranges::find(in_flight_, packet.ack() - 1, &Sent::number);
  const bool fresh = newest != in_flight_.end();
  const Time newest_sent = fresh ? newest->at : Time::min();
  if (fresh) {
    const Time sample =
        std::max(Time{}, now - newest_sent - std::chrono::milliseconds(packet.ack_delay_ms()));
    round_trip_ = round_trip_ ? *round_trip_ + (sample - *round_trip_) / round_trip_memory : sample;
  }
  std::erase_if(in_flight_, [&](const Sent& sent) {
    if (sent.number >= packet.ack()) return false;
    const bool delivered = acknowledged(sent.number, packet.ack(), packet.missing());
    if (!delivered && sent.at + reordering > newest_sent) return false;
    record_delivery(sent.number, delivered);
    return true;
  });
}

void Channel::record_delivery(PacketNumber number, bool delivered) {
  blend(loss_out_, delivered ? 0 : 1);
  sender_.on_delivery(number, delivered);
  deliveries_.push_back({number, delivered});
}

const std::vector<DeliveryStatus>& Channel::take_deliveries() {
  thread_local std::vector<DeliveryStatus> taken;
  taken.assign(deliveries_.begin(), deliveries_.end());
  deliveries_.clear();
  return taken;
}

void Channel::prefetch() const {
  sim::Stretch::of_items(in_flight_).fetch();
  sim::Stretch::of_items(deliveries_).fetch();
}

std::string_view Channel::seal(v1::Packet& packet, Time now) {
  packet.set_ack(newest_at_ ? expected_ : 0);
  packet.set_missing(missing_);
  packet.set_ack_delay_ms(static_cast<std::uint32_t>((now - newest_at_.value_or(now)) / 1ms));
  packet.SerializeToString(&plain);
  assert(out_ && plain.size() <= max_payload_bytes);
  if (out_) out_->seal(connection_, next_number_, plain, sealed);

  if (in_flight_.size() == max_in_flight) {
    record_delivery(in_flight_.front().number, false);
    in_flight_.erase(in_flight_.begin());
  }
  in_flight_.push_back({next_number_++, now});
  return sealed;
}

std::string packet_frame(std::string_view packet) {
  v1::Frame frame;
  frame.set_packet(packet.data(), packet.size());
  return frame.SerializeAsString();
}

}  // namespace tilewire::net
