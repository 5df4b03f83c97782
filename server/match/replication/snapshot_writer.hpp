// Writes the snapshots of one client. It tracks what that client knows about each body, and sends only the
// changes.
//
// Each change is sent once. When a packet is lost, its content is marked as unsent, and the next snapshot
// carries the state as it is by then. Old state is never sent again.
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
    const WorldSnapshot* world = nullptr;
    const Viewer* viewer = nullptr;
    net::PacketNumber packet = 0;
    std::size_t budget = 0;
    /// How far past this snapshot the client will predict.
    float lead_seconds = 0;
    /// On a lossy connection each change is sent twice, because detecting a loss takes a round trip.
    bool repeats = false;
  };

  /// Decides which bodies the client may see. Returns whether that set has changed.
  bool update_visible_set(const WorldSnapshot& world, const Viewer& viewer, std::optional<float> view_range);
  /// Writes the unsent changes of visible bodies, by priority. Returns the bytes used.
  std::size_t write(const Request& request, v1::Snapshot& out);
  void on_delivery(net::DeliveryStatus delivery);

  std::size_t unacknowledged_removals() const { return gone_.size(); }
  bool is_visible(BodyId id) const;
  /// Call it when the client's team has changed, because it may then see other values.
  void resend_properties();
  /// The client is about to get a baseline, which replaces all that it knows.
  void clear();

 private:
  /// What was last sent of a body's properties, or of its keyframe.
  struct Part {
    std::uint32_t version = 0;
    /// The low 16 bits are enough, because confusing two packets only sends something once more.
    std::uint16_t packet = 0;
    bool unsent = true;
    bool repeat_due = false;

    bool due(std::uint32_t present) const { return version != present || unsent || repeat_due; }
    bool went_in(net::PacketNumber number) const { return packet == static_cast<std::uint16_t>(number); }
    void sent(std::uint32_t present, const Request& request);
  };

  struct KnownBody {
    BodyId id{};
    std::uint32_t entry = 0;
    /// For how many snapshots its changes have not fitted. Its priority grows with this.
    std::uint32_t snapshots_waited = 0;
    /// The client has been sent its properties, so it must also be told when the body is gone.
    bool introduced = false;
    /// It is in the snapshot that is being written.
    bool written = false;
    Part properties{};
    Part motion{};
  };

  struct RemovalToSend {
    BodyId id{};
    WorldSnapshot::Departure departure{};
    std::optional<net::PacketNumber> packet{};
  };

  class Writer;
  using Queue = std::vector<std::pair<float, KnownBody*>>;

  void cancel_removals_of_visible_bodies();
  KnownBody* find(BodyId id);
  void write_exact_tier(const Request& request, Writer& writer, Queue& queue);
  /// Returns the first body whose properties did not fit, or none.
  BodyId write_coarse_tier(const Request& request, Writer& writer, Queue& queue);

  /// The `WorldSnapshot::membership_version` at the last `update_visible_set`.
  std::uint64_t membership_version_ = 0;
  std::vector<KnownBody> known_;
  std::vector<RemovalToSend> gone_;
  /// A body whose properties did not fit into the last snapshot. They go ahead of the exact tier in the next,
  /// because they may be larger than all the room that the exact tier leaves.
  BodyId postponed_{};
};

}  // namespace tilewire::match
