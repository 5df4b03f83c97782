#include "host/telemetry/line_writer.hpp"

#include <poll.h>
#include <spdlog/async.h>
#include <spdlog/sinks/base_sink.h>
#include <unistd.h>

namespace tilewire::host {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t max_queued_lines = 2048;
constexpr auto flush_timeout = 1s;

}  // namespace

/// Writes directly to a descriptor. With stdio, a write to a blocked pipe would keep the stream's lock, and
/// the process could then not exit.
class LineWriter::Sink : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
 public:
  Sink(int descriptor, OnFailure on_failure) : descriptor_(descriptor), on_failure_(std::move(on_failure)) {}

  std::size_t handled() const { return handled_; }
  std::size_t failed() const { return failed_; }

 protected:
  void sink_it_(const spdlog::details::log_msg& message) override {
    spdlog::memory_buf_t line;
    // A failed write may have left half a line, which must not spoil this one.
    if (in_mid_line_) line.push_back('\n');
    formatter_->format(message, line);
    if (const std::error_code failure = write_all({line.data(), line.size()})) {
      ++failed_;
      if (on_failure_) on_failure_({message.payload.data(), message.payload.size()}, failure);
    }
    ++handled_;
  }
  void flush_() override {}

 private:
  std::error_code write_all(std::string_view bytes) {
    while (!bytes.empty()) {
      const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
      if (count > 0) {
        in_mid_line_ = bytes[static_cast<std::size_t>(count) - 1] != '\n';
        bytes.remove_prefix(static_cast<std::size_t>(count));
      } else if (count == 0) {
        return std::make_error_code(std::errc::io_error);
      } else if (errno == EAGAIN) {
        // The parent process has made the pipe non-blocking, and it is full.
        pollfd writable{descriptor_, POLLOUT, 0};
        ::poll(&writable, 1, -1);
      } else if (errno != EINTR) {
        return {errno, std::generic_category()};
      }
    }
    return {};
  }

  int descriptor_;
  OnFailure on_failure_;
  bool in_mid_line_ = false;
  std::atomic<std::size_t> handled_ = 0;
  std::atomic<std::size_t> failed_ = 0;
};

LineWriter::LineWriter(int descriptor, const std::string& pattern, OnFailure on_failure)
    : sink_(std::make_shared<Sink>(descriptor, std::move(on_failure))),
      pool_(std::make_shared<spdlog::details::thread_pool>(max_queued_lines, 1)),
      logger_(std::make_shared<spdlog::async_logger>("", sink_, pool_,
                                                     spdlog::async_overflow_policy::overrun_oldest)) {
  logger_->set_pattern(pattern, spdlog::pattern_time_type::utc);
}

bool LineWriter::write(const std::string& line) {
  const std::size_t overruns = pool_->overrun_counter();
  ++queued_;
  logger_->info("{}", line);
  return pool_->overrun_counter() == overruns;
}

void LineWriter::flush() const {
  const auto deadline = std::chrono::steady_clock::now() + flush_timeout;
  while (unwritten() > 0 && std::chrono::steady_clock::now() < deadline) std::this_thread::sleep_for(1ms);
}

std::size_t LineWriter::unwritten() const {
  // This is read first, so that it cannot include a line that `queued_` does not.
  const std::size_t finished = sink_->handled() + pool_->overrun_counter();
  return queued_ - finished;
}

std::size_t LineWriter::dropped() const { return pool_->overrun_counter() + sink_->failed(); }

}  // namespace tilewire::host
