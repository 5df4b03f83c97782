#include "host/reloader.hpp"

#include <utility>

namespace tilewire::host {
namespace {

constexpr std::chrono::milliseconds watch_period{100};

content::FileStamps without_folders(content::FileStamps stamps) {
  std::erase_if(stamps, [](const auto& entry) { return entry.second.is_folder; });
  return stamps;
}

}  // namespace

Reloader::~Reloader() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

std::uint64_t Reloader::request() {
  const std::scoped_lock lock(mutex_);
  changed_.notify_one();
  return ++requests_;
}

void Reloader::run() {
  for (std::uint64_t answered = 0;;) {
    std::unique_lock lock(mutex_);
    const auto has_work = [&] { return stopping_ || requests_ > answered; };
    if (setup_.watched) {
      changed_.wait_for(lock, watch_period, has_work);
    } else {
      changed_.wait(lock, has_work);
    }
    if (stopping_) return;
    const bool is_asked_for = std::exchange(answered, requests_) < requests_;
    lock.unlock();
    if (is_asked_for || has_finished_save()) load(answered, is_asked_for);
  }
}

bool Reloader::has_finished_save() {
  content::FileStamps seen = setup_.watched.value();
  for (auto& [path, stamp] : seen) stamp = content::FileStamp::of(path);
  // A folder may never come to rest, as when a build writes into it.
  const bool is_steady = without_folders(std::exchange(last_seen_, seen)) == without_folders(seen);
  return is_steady && seen != setup_.watched;
}

void Reloader::load(std::uint64_t request, bool is_asked_for) {
  Outcome outcome{.request = request};
  const content::FileLog log;
  try {
    outcome.game = setup_.load();
  } catch (const std::exception& failure) {
    outcome.error = failure.what();
  }
  if (setup_.watched) {
    // A folder is watched for new Lua files. It also changes when an editor writes a backup there.
    const bool same_files = without_folders(log.files()) == without_folders(*setup_.watched);
    setup_.watched = log.files();
    if (same_files && !is_asked_for) return;
  }
  setup_.on_outcome(std::move(outcome));
}

}  // namespace tilewire::host
