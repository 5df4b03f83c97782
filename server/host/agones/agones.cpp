#include "host/agones/agones.hpp"

#include <utility>

#include "host/io/clock.hpp"

namespace tilewire::host {
namespace {

using namespace std::chrono_literals;

constexpr net::Time period = 250ms;
constexpr net::Time report_patience = 5s;
/// The sidecar queues changes, so it takes a moment until the watch shows one.
constexpr net::Time change_patience = 2s;
constexpr int shutdown_tries = 4;

}  // namespace

Agones::Agones(Setup setup) : setup_(std::move(setup)), sidecar_(setup_.port), thread_([this] { run(); }) {}

Agones::~Agones() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  stop_.notify_one();
  thread_.join();
  for (int tries = 1; !sidecar_.post("/shutdown") && tries < shutdown_tries; ++tries)
    std::this_thread::sleep_for(period);
}

void Agones::report(Load load) {
  const std::scoped_lock lock(mutex_);
  load_ = load;
  reported_ = now();
}

void Agones::run() {
  std::unique_lock lock(mutex_);
  while (!stop_.wait_for(lock, period, [this] { return stopping_; })) {
    if (!reported_ || now() - *reported_ > report_patience) continue;
    const Load load = load_;
    lock.unlock();
    step(load, now());
    lock.lock();
  }
}

void Agones::step(const Load& load, net::Time now) {
  const bool reachable = sidecar_.post("/health");
  if (std::exchange(reachable_, reachable) != reachable) {
    setup_.log->write(reachable ? Log::Level::info : Log::Level::warning,
                      reachable ? "agones answers" : "agones does not answer", {{"port", setup_.port}});
  }
  if (!reachable) return;

  const std::optional<Sidecar::Resource> resource = sidecar_.resource();
  if (resource) note_allocation(*resource, now);
  if ((seen_.state == "Shutdown" || seen_.deleted) && !std::exchange(shut_down_, true)) setup_.on_shutdown();
  if (seen_.has_counter) mind_counter(load, now);
  if (!seen_.has_counter) note_starts(load, now);

  // An allocation hands the fingerprint to the matchmaker, so it is in place before the server is ready.
  if (seen_.fingerprint != setup_.fingerprint) {
    if (sidecar_.publish_fingerprint(setup_.fingerprint) && !published_) published_ = now;
    if (!published_ || now - *published_ < change_patience) return;
  }
  if (!load.draining && !shut_down_)
    mind_state(resource, load.running > 0 || !claims_.empty() || now < awaited_until_, now);
}

void Agones::note_allocation(const Sidecar::Resource& resource, net::Time now) {
  const bool new_state = resource.state != seen_.state;
  const bool allocated =
      resource.state == "Allocated" && (new_state || resource.last_allocated != seen_.last_allocated);
  if (allocated && asked_ != "/allocate") awaited_until_ = now + setup_.claim;
  if (new_state) setup_.log->info("agones state", {{"state", resource.state}});
  if (new_state || allocated) asked_.clear();
  seen_ = resource;
}

void Agones::note_starts(const Load& load, net::Time now) {
  for (; started_ < load.started; ++started_) {
    awaited_until_ = {};
    if (!claims_.empty()) claims_.pop_front();
  }
  std::erase_if(claims_, [&](net::Time end) { return now >= end; });
}

void Agones::mind_counter(const Load& load, net::Time now) {
  const std::optional<Sidecar::Counter> counter = sidecar_.counter();
  if (!counter) return;
  const std::int64_t capacity = load.draining ? 0 : std::min(counter->capacity, setup_.max_matches);
  if (capacity != counter->capacity) {
    sidecar_.set_capacity(capacity);
    return;
  }
  for (; counted_ < std::min(counter->count, capacity); ++counted_) claims_.push_back(now + setup_.claim);
  counted_ = counter->count;
  note_starts(load, now);
  // A difference, and not the count itself, since an allocation may add to it at any moment.
  const std::int64_t wanted = std::min(capacity, load.running + std::ssize(claims_));
  if (wanted != counted_ && sidecar_.add_to_counter(wanted - counted_)) counted_ = wanted;
}

void Agones::mind_state(const std::optional<Sidecar::Resource>& resource, bool busy, net::Time now) {
  // Without the watch the server may have been allocated since, and /ready would undo that.
  if (!resource && !seen_.state.empty()) return;
  const std::string& state = seen_.state;
  if (state == "Ready" || state == "Reserved") {
    if (busy) ask("/allocate", true, now);
  } else if (state == "Allocated" ? !busy : state != "RequestReady" && state != "Unhealthy") {
    ask("/ready", resource.has_value(), now);
  }
}

void Agones::ask(const std::string& path, bool may_repeat, net::Time now) {
  if (asked_ == path && (!may_repeat || now - asked_at_ < change_patience)) return;
  if (!sidecar_.post(path)) return;
  asked_ = path;
  asked_at_ = now;
}

}  // namespace tilewire::host
