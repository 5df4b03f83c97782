#include "host/telemetry/metrics.hpp"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include <limits>

namespace tilewire::host {
namespace {

using match::Counters;
using prometheus::MetricType;

class MetricsPage {
 public:
  explicit MetricsPage(const MetricSources& sources) : workers_(&sources.workers) {}

  /// Starts a metric. `add` gives it its values.
  MetricsPage& family(const std::string& name, const std::string& help,
                      MetricType type = MetricType::Counter) {
    families_.push_back({"tilewire_" + name + (type == MetricType::Counter ? "_total" : ""), help, type, {}});
    return *this;
  }

  MetricsPage& add(std::uint64_t value, const std::string& label = "", std::string_view label_value = "") {
    prometheus::ClientMetric& metric = families_.back().metric.emplace_back();
    metric.counter.value = metric.gauge.value = static_cast<double>(value);
    if (!label.empty()) metric.label.push_back({label, std::string(label_value)});
    return *this;
  }

  template <class Pick>
  std::uint64_t sum(Pick pick) const {
    std::uint64_t total = 0;
    for (const Counters* worker : *workers_) total += std::invoke(pick, *worker).get();
    return total;
  }

  void histogram(const std::string& name, const std::string& help, match::Histogram Counters::* which) {
    auto& out = family(name + "_seconds", help, MetricType::Histogram)
                    .families_.back()
                    .metric.emplace_back()
                    .histogram;
    const auto& bounds = match::Histogram::bounds;
    for (std::size_t i = 0; i <= bounds.size(); ++i) {
      out.sample_count += sum([&](const Counters& c) -> auto& { return (c.*which).buckets[i]; });
      out.bucket.push_back(
          {out.sample_count, i < bounds.size() ? bounds[i] : std::numeric_limits<double>::infinity()});
    }
    out.sample_sum =
        static_cast<double>(sum([&](const Counters& c) -> auto& { return (c.*which).nanoseconds; })) / 1e9;
  }

  std::string text() const { return prometheus::TextSerializer().Serialize(families_); }

 private:
  const std::vector<const Counters*>* workers_;
  std::vector<prometheus::MetricFamily> families_;
};

void add_lobby(const lobby::Lobby& lobby, MetricsPage& page) {
  std::size_t players = 0;
  std::size_t spectators = 0;
  for (const auto& [connection, session] : lobby.directory().sessions())
    ++(session.spectator ? spectators : players);
  page.family("players", "Players with a seat.", MetricType::Gauge).add(players);
  page.family("spectators", "Spectators in a match.", MetricType::Gauge).add(spectators);
  page.family("matches", "Matches that are running.", MetricType::Gauge)
      .add(lobby.directory().matches().size());
  page.family("goodbyes", "Joins that were refused and sessions that ended.");
  for (std::size_t i = 1; i < net::reason_count; ++i)
    page.add(lobby.goodbyes()[i], "reason", net::name_of(static_cast<net::Reason>(i)));
  page.family("limits_hit", "Clients that were sent away for passing a limit.");
  for (std::size_t i = 0; i < match::limit_names.size(); ++i)
    page.add(lobby.limits_hit()[i], "limit", match::limit_names[i]);
}

void add_gateway(const MetricSources& sources, MetricsPage& page) {
  const GatewayCounts& gateway = sources.gateway;
  page.family("connections", "Open TCP connections, apart from those that download files.", MetricType::Gauge)
      .add(sources.lobby->connections() + gateway.new_connections);
  page.family("websockets", "Open WebSockets.", MetricType::Gauge).add(gateway.websockets);
  page.family("http_connections", "Open HTTP connections on the game's port.", MetricType::Gauge)
      .add(gateway.http_connections);
  page.family("http_responses", "HTTP responses on the game's port, by their status.");
  for (const auto& [status, count] : gateway.http_responses) page.add(count, "code", std::to_string(status));
}

void add_paths(MetricsPage& page) {
  page.family("sessions", "Sessions, by the path that carries their packets now.", MetricType::Gauge);
  for (std::size_t i = 0; i < match::path_names.size(); ++i)
    page.add(page.sum([&](const Counters& c) -> auto& { return c.sessions[i]; }), "path",
             match::path_names[i]);
  page.family("data_channel_handshakes", "Handshakes of WebRTC data channels.")
      .add(page.sum(&Counters::handshakes_started), "stage", "started")
      .add(page.sum(&Counters::handshakes_completed), "stage", "completed");
}

void add_store(const store::Store::Counts& counts, MetricsPage& page) {
  page.family("store_available", "1 unless the last attempt to reach the database has failed.",
              MetricType::Gauge)
      .add(counts.available ? 1 : 0);
  page.family("store_queued_writes", "Writes that wait for the database.", MetricType::Gauge)
      .add(counts.queued);
  page.family("store_queued_bytes", "The size of those writes.", MetricType::Gauge).add(counts.queued_bytes);
  page.family("store_writes", "Results, documents and scores, by their fate.")
      .add(counts.written, "fate", "written")
      .add(counts.outdated, "fate", "outdated")
      .add(counts.dropped, "fate", "dropped");
  page.family("store_failed_attempts", "Attempts to reach the database that have failed.")
      .add(counts.failed_attempts);
  page.family("store_failed_requests", "Reads and deletes that have failed.").add(counts.failed_requests);
}

void add_drops(const MetricSources& sources, MetricsPage& page) {
  page.family("drops", "What was dropped, by the reason.");
  for (std::size_t i = 0; i < match::drop_names.size(); ++i) {
    const std::uint64_t in_lobby =
        static_cast<match::Drop>(i) == match::Drop::queue_full ? sources.packets_not_queued : 0;
    page.add(in_lobby + page.sum([&](const Counters& c) -> auto& { return c.drops[i]; }), "reason",
             match::drop_names[i]);
  }
  page.add(sources.gateway.stale_snapshots, "reason", "stale_snapshot")
      .add(sources.gateway.accept_failures, "reason", "accept_failed")
      .add(sources.gateway.failed_handshakes, "reason", "handshake_failed")
      .add(sources.gateway.blocked_streams, "reason", "blocked_stream")
      .add(sources.gateway.bad_websocket_frames, "reason", "bad_websocket_frame")
      .add(sources.gateway.http_timeouts, "reason", "http_timed_out")
      .add(sources.gateway.http_evictions, "reason", "http_evicted")
      .add(sources.gateway.http_failures, "reason", "http_cut_off")
      .add(sources.log_lines_dropped, "reason", "log_line")
      .add(sources.results_dropped, "reason", "result")
      .add(sources.recordings_failed, "reason", "recording")
      .add(sources.admin_evictions, "reason", "idle_admin_connection");
}

}  // namespace

std::string render_metrics(const MetricSources& sources) {
  MetricsPage page(sources);
  page.histogram("tick", "How long a tick took, with its reading and sending.", &Counters::tick_time);
  page.histogram("tick_lateness", "How long after its deadline a tick started.", &Counters::tick_lateness);
  page.histogram("round_trip", "Each client's round trip, once a second.", &Counters::round_trip);
  page.family("ticks", "Ticks that were stepped.").add(page.sum(&Counters::ticks));
  page.family("skipped_ticks", "Ticks that were given up after a stall.")
      .add(page.sum(&Counters::skipped_ticks));
  page.family("late_inputs", "Inputs that came after their tick.").add(page.sum(&Counters::late_inputs));
  page.family("baselines", "Baselines sent, for joins, resumes and backlogs.")
      .add(page.sum(&Counters::baselines));
  page.family("waiting_bodies", "Times that an urgent change of a body did not fit into a client's snapshot.")
      .add(page.sum(&Counters::waiting_bodies));
  page.family("packet_bytes", "Bytes of packets.")
      .add(page.sum(&Counters::bytes_in), "direction", "in")
      .add(page.sum(&Counters::bytes_out), "direction", "out");
  page.family("sent_packets", "Packets to clients, by their fate.")
      .add(page.sum(&Counters::packets_delivered), "fate", "delivered")
      .add(page.sum(&Counters::packets_lost), "fate", "lost");
  page.family("awake_bodies", "Bodies that are neither static nor asleep.", MetricType::Gauge)
      .add(page.sum(&Counters::awake_bodies));
  page.family("dormant_bodies", "Idle bodies that are kept out of the physics.", MetricType::Gauge)
      .add(page.sum(&Counters::dormant_bodies));
  page.family("loaded_chunks", "Chunks of maps that are loaded into the physics.", MetricType::Gauge)
      .add(page.sum(&Counters::loaded_chunks));
  add_lobby(*sources.lobby, page);
  add_gateway(sources, page);
  add_paths(page);
  add_store(sources.store, page);
  add_drops(sources, page);
  return page.text();
}

}  // namespace tilewire::host
