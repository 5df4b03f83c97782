// Writes lines to a file descriptor from a thread of its own, so that no caller waits for a slow reader.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

namespace spdlog {
class logger;  // NOLINT(readability-identifier-naming): it is the library's name
namespace details {
class thread_pool;  // NOLINT(readability-identifier-naming): it is the library's name
}
}  // namespace spdlog

namespace tilewire::host {

/// The destructor waits for the queued lines, so destroy a writer only when none is `unwritten`.
class LineWriter {
 public:
  /// Called on the writer's thread with each line that the system has refused.
  using OnFailure = std::function<void(std::string_view line, std::error_code failure)>;

  /// `pattern` is in spdlog's format, where %v is the line.
  LineWriter(int descriptor, const std::string& pattern, OnFailure on_failure = {});

  /// Queues the line. Returns false if the queue was full, so that its oldest line was dropped.
  bool write(const std::string& line);
  /// Waits until the queued lines are written, for at most a second.
  void flush() const;
  /// The number of lines that are still queued.
  std::size_t unwritten() const;
  /// The number of lines that were dropped from a full queue, or that the system has refused.
  std::size_t dropped() const;

 private:
  class Sink;

  std::shared_ptr<Sink> sink_;
  std::shared_ptr<spdlog::details::thread_pool> pool_;
  std::shared_ptr<spdlog::logger> logger_;
  std::atomic<std::size_t> queued_ = 0;
};

}  // namespace tilewire::host
