// The metrics of one worker. Only that worker writes them, and any thread may read them.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <string_view>

#include "net/protocol.hpp"

namespace tilewire::match {

/// It has only one writer, so it needs no atomic read-modify-write.
class Counter {
 public:
  void add(std::uint64_t amount = 1) { set(get() + amount); }
  void set(std::uint64_t value) { value_.store(value, std::memory_order_relaxed); }
  std::uint64_t get() const { return value_.load(std::memory_order_relaxed); }

 private:
  std::atomic<std::uint64_t> value_ = 0;
};

struct Histogram {
  /// The buckets' upper bounds, in seconds. One more bucket counts all larger values.
  static constexpr std::array bounds{0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004, 0.008,
                                     0.016,  0.033,   0.066,  0.125, 0.25,  0.5,   1.0};

  std::array<Counter, bounds.size() + 1> buckets{};
  Counter nanoseconds{};

  void observe(net::Time time) {
    buckets[static_cast<std::size_t>(std::ranges::lower_bound(bounds, net::to_seconds(time)) -
                                     bounds.begin())]
        .add();
    nanoseconds.add(static_cast<std::uint64_t>(std::max(time, net::Time{}).count()));
  }
};

enum class Drop : std::uint8_t {
  unknown_connection,
  not_opened,
  malformed,
  send_failed,
  queue_full,
  event,
  shot,
  stun,
  dtls,
  sctp,
  data_channel_rate,
  data_channel_closed,
  chat,
};
inline constexpr std::array<std::string_view, 13> drop_names{"unknown_connection",
                                                             "not_opened",
                                                             "malformed",
                                                             "send_failed",
                                                             "queue_full",
                                                             "event",
                                                             "shot",
                                                             "stun",
                                                             "dtls",
                                                             "sctp",
                                                             "data_channel_rate",
                                                             "data_channel_closed",
                                                             "chat"};

/// What carries a session's packets to its client. With `none`, the session is waiting for a resume.
enum class Path : std::uint8_t { udp, data_channel, tls, websocket, none };
inline constexpr std::array<std::string_view, 5> path_names{"udp", "data_channel", "tls", "websocket",
                                                            "none"};

struct Counters {
  Counter ticks{};
  Counter skipped_ticks{};
  Counter late_inputs{};
  Counter bytes_in{};
  Counter bytes_out{};
  Counter packets_delivered{};
  Counter packets_lost{};
  Counter baselines{};
  /// Each snapshot adds its `SnapshotWriter::waiting`.
  Counter waiting_bodies{};
  /// Of WebRTC data channels.
  Counter handshakes_started{};
  Counter handshakes_completed{};
  /// These four are gauges, summed over the matches.
  Counter awake_bodies{};
  Counter dormant_bodies{};
  Counter loaded_chunks{};
  std::array<Counter, path_names.size()> sessions{};
  Histogram tick_time{};
  Histogram tick_lateness{};
  Histogram round_trip{};
  std::array<Counter, drop_names.size()> drops{};

  void drop(Drop why, std::uint64_t count = 1) { drops[static_cast<std::size_t>(why)].add(count); }
};

}  // namespace tilewire::match
