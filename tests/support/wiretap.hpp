// Decrypts a client's traffic with that client's own keys, as a modified client could, and forges packets
// from that client.
#pragma once

#include "net/channel/seal.hpp"
#include "support/rig.hpp"
#include "tilewire/v1/session.pb.h"

namespace tilewire::test {

class Wiretap {
 public:
  /// Start it before the client has joined. With the basic format, the server takes the client for one of
  /// release 0.1.
  explicit Wiretap(Line& line, net::SnapshotFormat format = net::SnapshotFormat::dense);
  ~Wiretap();
  Wiretap(const Wiretap&) = delete;
  Wiretap& operator=(const Wiretap&) = delete;

  /// Encrypts a packet with a packet number that is ahead of the real client's.
  std::string forge(const v1::Packet& packet) { return forge_bytes(packet.SerializeAsString()); }
  std::string forge_bytes(const std::string& payload);
  /// The decrypted payloads of `sent`.
  std::vector<std::string> opened_sent() const;

  /// The first packet of each snapshot, and the others.
  std::vector<v1::Snapshot> snapshots;
  std::vector<v1::Snapshot> continuations;
  std::vector<v1::Event> events;
  /// What the client has sent by UDP.
  std::vector<std::string> sent;
  /// Everything that the client was sent, as frames, with their packets decrypted.
  std::vector<std::string> transcript;
  std::string resume_secret;
  std::uint32_t connection = 0;
  bool got_world = false;

 private:
  void read_frame(const std::string& bytes);
  void read_packet(const std::string& bytes);
  void read_run(const v1::Run& run);

  Line* line_;
  std::optional<net::Cipher> down_;
  std::optional<net::Cipher> up_;
  net::PacketNumber expected_ = 0;
  net::PacketNumber next_forged_ = 0;
};

}  // namespace tilewire::test
