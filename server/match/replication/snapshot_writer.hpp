// What one client knows of the bodies, and so what its next snapshot must hold.
//
// State is latest-only. Each change is sent once, and what a lost packet held is marked unsent again, so that
// the next snapshot carries it as it is by then.
#pragma once

#include <vector>

#include "match/replication/world_snapshot.hpp"
#include "net/channel/channel.hpp"

namespace tilewire::v1 {
class Snapshot;
}

namespace tilewire::match {

class SnapshotWriter {
 public:
  struct Request {
    const MatchState* state = nullptr;
    const WorldSnapshot* world_snapshot = nullptr;
    const Viewer* viewer = nullptr;
    net::PacketNumber packet = 0;
    std::size_t budget = 0;
    /// How far past this snapshot the client will predict.
    float lead_seconds = 0;
    /// On a lossy link each change goes out twice, since asking again takes a round trip.
    bool repeats = false;
  };

  /// Decides which bodies the client may see. Returns whether that set has changed.
  bool survey(const WorldSnapshot& world_snapshot, const Viewer& viewer, std::optional<float> view_range);
  /// Writes what the last survey found wanting, most urgent first, and returns the bytes that it took.
  std::size_t write(const Request& request, v1::Snapshot& out);
  void settle(net::DeliveryStatus delivery);

  void prefetch() const { MemoryRange::of_items(known_).prefetch(); }
  std::size_t removals_owed() const { return gone_.size(); }
  bool sees(BodyId id) const;
  /// The client's rights have changed, so the values that it sees may have.
  void resend_properties();
  /// The client is about to get a baseline, which replaces all that it knows.
  void clear();

 private:
  /// One of a body's two parts: its facts, or its keyframe.
  struct Part {
    std::uint32_t version = 0;
    /// The low bits are enough, since mistaking a packet for a much later one only sends something again.
    std::uint16_t packet = 0;
    bool unsent = true;
    bool repeat_due = false;

    bool due(std::uint32_t present) const { return version != present || unsent || repeat_due; }
    bool went_in(net::PacketNumber number) const { return packet == static_cast<std::uint16_t>(number); }
    void sent(std::uint32_t present, const Request& request);
  };

  struct Known {
    BodyId id{};
    std::uint32_t entry = 0;
    /// Snapshots for which it has had news that did not fit.
    std::uint32_t starved = 0;
    bool introduced = false;
    /// It is in the snapshot that is being written.
    bool written = false;
    Part properties{};
    Part motion{};
  };

  struct Gone {
    BodyId id{};
    WorldSnapshot::Departure departure{};
    std::optional<net::PacketNumber> packet{};
  };

  class Writer;
  using Queue = std::vector<std::pair<float, Known*>>;

  void write_exact_tier(const Request& request, Writer& writer, Queue& queue);
  void write_coarse_tier(const Request& request, Writer& writer, Queue& queue);

  /// The scene's roster at the last survey.
  std::uint64_t roster_ = 0;
  std::vector<Known> known_;
  std::vector<Gone> gone_;
};

}  // namespace tilewire::match
