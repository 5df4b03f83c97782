#include "support/wiretap.hpp"

#include "net/channel/channel.hpp"

namespace tilewire::test {

Wiretap::Wiretap(Line& line, net::SnapshotFormat format) : line_(&line) {
  line.tap_down = [this](const sdk::TransportEvent& arrival) {
    if (arrival.type == sdk::TransportEvent::Type::frame) read_frame(arrival.content);
    if (arrival.type == sdk::TransportEvent::Type::datagram) read_packet(arrival.content);
  };
  line.tap_up = [this, format](sdk::TransportEvent& arrival) {
    if (arrival.type == sdk::TransportEvent::Type::datagram) sent.push_back(arrival.content);
    v1::Frame frame;
    if (format == net::SnapshotFormat::dense || arrival.type != sdk::TransportEvent::Type::frame ||
        !frame.ParseFromString(arrival.content) || !frame.has_hello())
      return;
    frame.mutable_hello()->clear_takes_dense_snapshots();
    arrival.content = frame.SerializeAsString();
  };
}

Wiretap::~Wiretap() { line_->tap_down = line_->tap_up = nullptr; }

void Wiretap::read_frame(const std::string& bytes) {
  v1::Frame frame;
  ASSERT_TRUE(frame.ParseFromString(bytes));
  got_world = got_world || !frame.world().packed().empty();
  if (frame.has_packet()) read_packet(frame.packet());
  if (!frame.has_packet()) transcript.push_back(bytes);
  if (!frame.has_baseline()) return;
  const v1::Baseline& baseline = frame.baseline();
  if (baseline.has_keys()) {
    down_.emplace(baseline.keys().to_client());
    up_.emplace(baseline.keys().to_server());
    expected_ = baseline.keys().first_packet();
    next_forged_ = expected_ + 10000;
    connection = baseline.keys().connection();
    resume_secret = baseline.keys().resume_secret();
  }
  snapshots.push_back(baseline.snapshot());
  events.insert(events.end(), baseline.state().begin(), baseline.state().end());
  read_run(baseline.backlog());
}

void Wiretap::read_packet(const std::string& bytes) {
  std::string payload;
  v1::Packet packet;
  expected_ = net::number_of(bytes, expected_);
  ASSERT_TRUE(down_.value().open(expected_, bytes, payload) && packet.ParseFromString(payload));
  transcript.push_back(net::packet_frame(payload));
  if (packet.has_snapshot()) snapshots.push_back(packet.snapshot());
  if (packet.has_continuation()) continuations.push_back(packet.continuation());
  for (const v1::Run& run : packet.runs()) read_run(run);
}

void Wiretap::read_run(const v1::Run& run) {
  for (const std::string& item : run.items()) ASSERT_TRUE(events.emplace_back().ParseFromString(item));
}

std::vector<std::string> Wiretap::opened_sent() const {
  std::vector<std::string> payloads;
  for (const std::string& bytes : sent)
    EXPECT_TRUE(up_.value().open(net::number_of(bytes, expected_), bytes, payloads.emplace_back()));
  return payloads;
}

std::string Wiretap::forge_bytes(const std::string& payload) {
  std::string bytes;
  up_.value().seal(net::ConnectionId{connection}, next_forged_++, payload, bytes);
  return bytes;
}

}  // namespace tilewire::test
