#include "host/agones/agones.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "host/io/clock.hpp"

namespace tilewire::host {
namespace {

using namespace std::chrono_literals;

constexpr net::Time reconcile_period = 250ms;
/// Without a report for this long, the server counts as unhealthy.
constexpr net::Time report_timeout = 5s;
/// The sidecar queues changes, so it takes a moment until the watch shows one.
constexpr net::Time change_timeout = 2s;
constexpr int max_shutdown_tries = 4;

}  // namespace

Agones::Agones(Setup setup) : setup_(std::move(setup)), sidecar_(setup_.port), thread_([this] { run(); }) {}

Agones::~Agones() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  stop_.notify_one();
  thread_.join();
  for (int tries = 1; !sidecar_.post("/shutdown") && tries < max_shutdown_tries; ++tries)
    std::this_thread::sleep_for(reconcile_period);
}

void Agones::report(Load load) {
  const std::scoped_lock lock(mutex_);
  load_ = load;
  reported_at_ = now();
}

void Agones::run() {
  std::unique_lock lock(mutex_);
  while (!stop_.wait_for(lock, reconcile_period, [this] { return stopping_; })) {
    if (!reported_at_ || now() - *reported_at_ > report_timeout) continue;
    const Load load = load_;
    lock.unlock();
    reconcile(load, now());
    lock.lock();
  }
}

void Agones::reconcile(const Load& load, net::Time now) {
  const bool reachable = sidecar_.post("/health");
  if (std::exchange(reachable_, reachable) != reachable) {
    setup_.log->write(reachable ? Log::Level::info : Log::Level::warning,
                      reachable ? "agones answers" : "agones does not answer", {{"port", setup_.port}});
  }
  if (!reachable) return;

  const std::optional<Sidecar::Resource> resource = sidecar_.resource();
  if (resource) track_allocation(*resource, now);
  if (last_resource_.state == "Shutdown" || last_resource_.deleted) shut_down();
  if (last_resource_.has_counter) sync_counter(load, now);
  if (!last_resource_.has_counter) track_match_starts(load, now);

  // The matchmaker reads the fingerprint from the allocation, so it must be published before the server is
  // ready.
  if (last_resource_.fingerprint != setup_.fingerprint) {
    if (sidecar_.publish_fingerprint(setup_.fingerprint) && !published_at_) published_at_ = now;
    if (!published_at_ || now - *published_at_ < change_timeout) return;
  }
  if (load.draining || shut_down_) return;
  const bool busy = load.running > 0 || !claim_deadlines_.empty() || now < last_allocation_deadline_;
  // The label is never removed, so a retiring server would be of no use if it became ready again.
  if (resource && resource->retiring && !busy) {
    shut_down();
  } else {
    sync_state(resource, busy, now);
  }
}

void Agones::shut_down() {
  if (!std::exchange(shut_down_, true)) setup_.on_shutdown();
}

void Agones::track_allocation(const Sidecar::Resource& resource, net::Time now) {
  const bool new_state = resource.state != last_resource_.state;
  const bool allocated = resource.state == "Allocated" &&
                         (new_state || resource.last_allocated != last_resource_.last_allocated);
  if (allocated && requested_path_ != "/allocate") last_allocation_deadline_ = now + setup_.claim;
  if (new_state) setup_.log->info("agones state", {{"state", resource.state}});
  if (resource.retiring && !last_resource_.retiring) setup_.log->info("retiring");
  if (new_state || allocated) requested_path_.clear();
  last_resource_ = resource;
}

void Agones::track_match_starts(const Load& load, net::Time now) {
  for (; started_ < load.started; ++started_) {
    last_allocation_deadline_ = {};
    if (!claim_deadlines_.empty()) claim_deadlines_.pop_front();
  }
  std::erase_if(claim_deadlines_, [&](net::Time end) { return now >= end; });
}

void Agones::sync_counter(const Load& load, net::Time now) {
  const std::optional<Sidecar::Counter> counter = sidecar_.counter();
  if (!counter) return;
  std::int64_t capacity = load.draining ? 0 : std::min(counter->capacity, setup_.max_matches);
  // No allocation can use a retiring server's free room. If the autoscaler counted that room, it would start
  // no server to replace it.
  if (last_resource_.retiring) capacity = std::min(capacity, counter->count);
  if (capacity != counter->capacity) {
    sidecar_.set_capacity(capacity);
    return;
  }
  for (; agones_count_ < std::min(counter->count, capacity); ++agones_count_)
    claim_deadlines_.push_back(now + setup_.claim);
  agones_count_ = counter->count;
  track_match_starts(load, now);
  // This sends a difference and not a new count, because an allocation may add to the count at any moment.
  const std::int64_t wanted = std::min(capacity, load.running + std::ssize(claim_deadlines_));
  if (wanted != agones_count_ && sidecar_.add_to_counter(wanted - agones_count_)) agones_count_ = wanted;
}

void Agones::sync_state(const std::optional<Sidecar::Resource>& resource, bool busy, net::Time now) {
  // While the watch is down, the server may have been allocated without knowing. /ready would undo that.
  if (!resource && !last_resource_.state.empty()) return;
  const std::string& state = last_resource_.state;
  if (state == "Ready" || state == "Reserved") {
    if (busy) request_state("/allocate", true, now);
  } else if (state == "Allocated" ? !busy : state != "RequestReady" && state != "Unhealthy") {
    request_state("/ready", resource.has_value(), now);
  }
}

void Agones::request_state(const std::string& path, bool may_repeat, net::Time now) {
  if (requested_path_ == path && (!may_repeat || now - requested_at_ < change_timeout)) return;
  if (!sidecar_.post(path)) return;
  requested_path_ = path;
  requested_at_ = now;
}

}  // namespace tilewire::host
