#include "store/store.hpp"

#include <fmt/core.h>
#include <pthread.h>

#include <algorithm>
#include <utility>

#include "net/crypto/crypto.hpp"

namespace tilewire::store {
namespace {

constexpr std::size_t run_id_bytes = 16;

}  // namespace

Store::Store(Setup setup) : setup_(std::move(setup)), run_id_(net::to_hex(net::random_bytes(run_id_bytes))) {
  try {
    tables_.emplace(setup_.location);
  } catch (const Error& failure) {
    throw Error(fmt::format("cannot open the store ({}): {}", setup_.location.name(), failure.what()));
  }
  thread_ = std::thread([this] { run(); });
}

void Store::close() {
  if (!thread_.joinable()) return;
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

void Store::add_result(std::string match, std::string json) {
  write(Result{fmt::format("{}-{}", run_id_, ++last_result_), std::move(match), std::move(json)});
}

void Store::write(Write write) {
  std::unique_lock lock(mutex_);
  if (queue_.size() == 0) is_dropping_ = false;
  const bool queued = queue_.push(std::move(write));
  if (!queued) ++counts_.dropped;
  lock.unlock();
  if (!queued && !std::exchange(is_dropping_, true))
    setup_.notify(Notice::write_dropped, "the queue is full");
  start_work();
}

template <class T, class Read>
void Store::request(bool needs_transaction, Read read, Callback<T> done) {
  const auto answer = std::make_shared<std::optional<T>>();
  Request asked{.needs_transaction = needs_transaction,
                .run = [answer, read = std::move(read)](Tables& tables) { *answer = read(tables); },
                .finish = [answer, done = std::move(done)](
                              bool succeeded) { done(succeeded ? std::move(*answer) : std::nullopt); }};
  std::unique_lock lock(mutex_);
  if (requests_.size() == max_requests) {
    ++counts_.failed_requests;
    lock.unlock();
    asked.finish(false);
    return;
  }
  asked.after = queue_.added();
  requests_.push_back(std::move(asked));
  lock.unlock();
  start_work();
}

void Store::load_document(std::string player, Callback<LoadedDocument> done) {
  request(
      true, [player = std::move(player)](Tables& tables) { return tables.load_document(player); },
      std::move(done));
}

void Store::read_document(std::string player, Callback<std::string> done) {
  request(
      false,
      [player = std::move(player)](Tables& tables) { return tables.read_document(player).value_or(""); },
      std::move(done));
}

void Store::delete_document(std::string player, Callback<std::string> done) {
  request(
      true,
      [player = std::move(player)](Tables& tables) { return tables.delete_document(player).value_or(""); },
      std::move(done));
}

void Store::read_results(ResultFilter filter, Callback<std::vector<StoredResult>> done) {
  request(
      false, [filter = std::move(filter)](Tables& tables) { return tables.read_results(filter); },
      std::move(done));
}

void Store::read_top(Board board, std::int64_t count, Callback<Entries> done) {
  request(
      false, [board = std::move(board), count](Tables& tables) { return tables.read_top(board, count); },
      std::move(done));
}

void Store::start_work() {
  if (setup_.wake) {
    changed_.notify_one();
    return;
  }
  while (has_work() && work()) continue;
  run_callbacks();
}

void Store::run_callbacks() {
  std::unique_lock lock(mutex_);
  const std::vector<std::function<void()>> due = std::exchange(callbacks_, {});
  lock.unlock();
  for (const std::function<void()>& callback : due) callback();
}

Store::Counts Store::counts() const {
  const std::scoped_lock lock(mutex_);
  Counts counts = counts_;
  counts.queued = queue_.size();
  counts.queued_bytes = queue_.bytes();
  return counts;
}

void Store::run() {
  pthread_setname_np(pthread_self(), "tilewire-store");
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [this] { return closing_ || has_work() || !counts_.available; });
    const bool is_last_try = closing_;
    if (is_last_try && queue_.size() == 0) return;
    lock.unlock();
    const bool succeeded = work();
    setup_.wake();
    lock.lock();
    if (!succeeded && is_last_try) return;
    if (!succeeded) changed_.wait_for(lock, retry_period, [this] { return closing_; });
  }
}

Store::Batch Store::take_batch() {
  const std::scoped_lock lock(mutex_);
  Batch batch{queue_.oldest(writes_per_transaction)};
  while (!requests_.empty() && batch.requests.size() < requests_per_transaction &&
         requests_.front().after <= queue_.removed() + batch.writes.size()) {
    batch.requests.push_back(std::move(requests_.front()));
    requests_.pop_front();
  }
  return batch;
}

bool Store::work() {
  Batch batch = take_batch();
  std::string why;
  // An idle connection may have been closed by a database that is running again, so a new one is tried too.
  for (int tries = tables_ ? 2 : 1; tries > 0; --tries) {
    try {
      attempt(batch);
      set_available(true, "");
      return true;
    } catch (const std::exception& failure) {
      why = failure.what();
      tables_.reset();
    }
  }
  set_available(false, why);
  std::unique_lock lock(mutex_);
  ++counts_.failed_attempts;
  std::ranges::move(std::exchange(requests_, {}), std::back_inserter(batch.requests));
  lock.unlock();
  for (Request& request : batch.requests) finish(request, false);
  return false;
}

void Store::attempt(Batch& batch) {
  if (!tables_) tables_.emplace(setup_.location);
  while (!batch.writes.empty() || !batch.requests.empty()) {
    // A request that needs no transaction runs outside it, so that other servers do not wait for it.
    if (!batch.writes.empty() || batch.requests.front().needs_transaction) {
      commit(batch);
      continue;
    }
    bool succeeded = true;
    try {
      batch.requests.front().run(*tables_);
    } catch (const BadValue&) {
      succeeded = false;
    }
    finish(batch.requests.front(), succeeded);
    batch.requests.erase(batch.requests.begin());
  }
}

void Store::commit(Batch& batch) {
  const auto end = std::ranges::find(batch.requests, false, &Request::needs_transaction);
  auto request = batch.requests.begin();
  std::size_t done = 0;
  std::size_t outdated = 0;
  tables_->begin();
  try {
    for (; done < batch.writes.size(); ++done) outdated += tables_->write(batch.writes[done]) ? 0U : 1U;
    for (; request != end; ++request) request->run(*tables_);
  } catch (const BadValue& failure) {
    // It would hold up all that comes after it, for ever.
    tables_->roll_back();
    if (done == batch.writes.size()) {
      finish(*request, false);
      batch.requests.erase(request);
      return;
    }
    batch.writes.erase(batch.writes.begin() + static_cast<std::ptrdiff_t>(done));
    notify(Notice::write_dropped, failure.what());
    const std::scoped_lock lock(mutex_);
    queue_.remove(done, 1);
    ++counts_.dropped;
    return;
  }
  tables_->commit();
  {
    const std::scoped_lock lock(mutex_);
    queue_.remove(0, done);
    counts_.written += done - outdated;
    counts_.outdated += outdated;
  }
  batch.writes.clear();
  std::for_each(batch.requests.begin(), end, [this](Request& each) { finish(each, true); });
  batch.requests.erase(batch.requests.begin(), end);
}

// The callback is moved, so that only the owner's thread destroys what it holds.
void Store::finish(Request& request, bool succeeded) {
  const std::scoped_lock lock(mutex_);
  if (!succeeded) ++counts_.failed_requests;
  callbacks_.emplace_back([done = std::exchange(request.finish, {}), succeeded] { done(succeeded); });
}

void Store::set_available(bool available, const std::string& why) {
  std::unique_lock lock(mutex_);
  if (std::exchange(counts_.available, available) == available) return;
  lock.unlock();
  notify(available ? Notice::back : Notice::away, why);
}

void Store::notify(Notice notice, std::string detail) {
  const std::scoped_lock lock(mutex_);
  callbacks_.emplace_back([this, notice, detail = std::move(detail)] { setup_.notify(notice, detail); });
}

}  // namespace tilewire::store
