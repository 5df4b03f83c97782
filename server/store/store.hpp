// A store that no caller waits for. Its thread writes what is queued, tries again while the database is away,
// and answers each request once the writes before it are committed.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "store/tables.hpp"
#include "store/write_queue.hpp"

namespace tilewire::store {

/// One thread owns it, calls its methods, and gets its callbacks.
class Store {
 public:
  static constexpr std::size_t max_requests = 8192;
  static constexpr std::size_t writes_per_transaction = 128;
  static constexpr std::size_t requests_per_transaction = 128;
  static constexpr std::chrono::milliseconds retry_period{250};

  /// What an operator should know.
  enum class Notice : std::uint8_t { away, back, write_dropped };

  struct Setup {
    Location location{};
    /// The store's thread calls it when `run_callbacks` has work, or the queue has become shorter.
    std::function<void()> wake{};
    std::function<void(Notice, const std::string& detail)> notify = [](Notice, const std::string&) {};
  };

  struct Counts {
    bool available = true;
    std::uint64_t queued = 0;
    std::uint64_t queued_bytes = 0;
    std::uint64_t written = 0;
    /// Documents that were older than the stored ones.
    std::uint64_t outdated = 0;
    /// Writes that did not fit the queue, or whose values the database has refused.
    std::uint64_t dropped = 0;
    std::uint64_t failed_attempts = 0;
    std::uint64_t failed_requests = 0;
  };

  /// It gets nothing if the database could not be asked.
  template <class T>
  using Callback = std::function<void(std::optional<T>)>;

  /// A store in memory with no thread, for virtual time. Each method does its work before it returns.
  Store() = default;
  /// Opens and migrates the database. If that fails, it throws an `Error` that names the store.
  explicit Store(Setup setup);
  ~Store() { close(); }
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;

  void add_result(std::string match, std::string json);
  void write(Write write);

  void load_document(std::string player, Callback<LoadedDocument> done);
  /// These two give "" if the player has no document.
  void read_document(std::string player, Callback<std::string> done);
  void delete_document(std::string player, Callback<std::string> done);
  void read_results(ResultFilter filter, Callback<std::vector<StoredResult>> done);
  void read_top(Board board, std::int64_t count, Callback<Entries> done);

  void run_callbacks();
  Counts counts() const;
  /// Writes what is queued, unless the database fails once more, and ends the thread.
  void close();

 private:
  struct Request {
    /// It waits until so many writes have left the queue.
    std::uint64_t after = 0;
    bool needs_transaction = false;
    std::function<void(Tables&)> run{};
    std::function<void(bool succeeded)> finish{};
  };
  struct Batch {
    std::vector<Write> writes{};
    std::vector<Request> requests{};
  };

  template <class T, class Read>
  void request(bool needs_transaction, Read read, Callback<T> done);
  void start_work();
  bool has_work() const { return queue_.size() > 0 || !requests_.empty(); }

  void run();
  /// Does one batch. Returns false if the database is away.
  bool work();
  Batch take_batch();
  /// Removes from the batch what it has finished.
  void attempt(Batch& batch);
  void commit(Batch& batch);
  void finish(Request& request, bool succeeded);
  void set_available(bool available, const std::string& why);
  void notify(Notice notice, std::string detail);

  Setup setup_;
  /// The start of each result's `write_id`.
  std::string run_id_;
  std::uint64_t last_result_ = 0;
  bool is_dropping_ = false;
  /// Only the store's thread uses it. It is empty while there is no connection.
  std::optional<Tables> tables_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  WriteQueue queue_;
  std::deque<Request> requests_;
  std::vector<std::function<void()>> callbacks_;
  Counts counts_;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace tilewire::store
