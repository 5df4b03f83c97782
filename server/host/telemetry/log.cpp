#include "host/telemetry/log.hpp"

#include <google/protobuf/stubs/common.h>
#include <spdlog/async.h>
#include <spdlog/sinks/base_sink.h>
#include <unistd.h>

#include <atomic>
#include <nlohmann/json.hpp>

// From version 22, Protocol Buffers logs through Abseil.
#if GOOGLE_PROTOBUF_VERSION >= 4022000
#include <absl/log/globals.h>
#else
#include <google/protobuf/stubs/logging.h>
#endif

namespace tilewire::host {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t max_queued_lines = 2048;
constexpr auto flush_timeout = 1s;

/// Protocol Buffers logs an error for text that is not UTF-8, which any client can send. It writes directly
/// to standard error, so a blocked pipe would block the thread that is parsing.
void disable_protobuf_logging() {
#if GOOGLE_PROTOBUF_VERSION >= 4022000
  absl::SetMinLogLevel(absl::LogSeverityAtLeast::kInfinity);
#else
  google::protobuf::SetLogHandler(nullptr);
#endif
}

/// Writes directly to a descriptor. With stdio, a write to a blocked pipe would keep the stream's lock, and
/// the process could then not exit.
class DescriptorSink : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
 public:
  explicit DescriptorSink(int descriptor) : descriptor_(descriptor) {}

  std::atomic<std::size_t> written = 0;

 protected:
  void sink_it_(const spdlog::details::log_msg& message) override {
    spdlog::memory_buf_t line;
    formatter_->format(message, line);
    for (std::string_view rest(line.data(), line.size()); !rest.empty();) {
      const ssize_t count = ::write(descriptor_, rest.data(), rest.size());
      if (count < 0 && errno != EINTR) break;
      rest.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    }
    ++written;
  }
  void flush_() override {}

 private:
  int descriptor_;
};

}  // namespace

class Log::Channel {
 public:
  Channel(int descriptor, const std::string& pattern)
      : sink_(std::make_shared<DescriptorSink>(descriptor)),
        pool_(std::make_shared<spdlog::details::thread_pool>(max_queued_lines, 1)),
        logger_(std::make_shared<spdlog::async_logger>("", sink_, pool_,
                                                       spdlog::async_overflow_policy::overrun_oldest)) {
    logger_->set_pattern(pattern, spdlog::pattern_time_type::utc);
  }

  void write(const std::string& line) {
    ++queued_;
    logger_->info("{}", line);
  }

  std::size_t dropped() const { return pool_->overrun_counter(); }

  bool flush() const {
    const auto deadline = std::chrono::steady_clock::now() + flush_timeout;
    while (sink_->written + dropped() < queued_) {
      if (std::chrono::steady_clock::now() > deadline) return false;
      std::this_thread::sleep_for(1ms);
    }
    return true;
  }

 private:
  std::shared_ptr<DescriptorSink> sink_;
  std::shared_ptr<spdlog::details::thread_pool> pool_;
  std::shared_ptr<spdlog::async_logger> logger_;
  std::atomic<std::size_t> queued_ = 0;
};

Log::Log(bool as_json)
    : as_json_(as_json),
      errors_(new Channel(STDERR_FILENO,
                          as_json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ",%v)" : "%Y-%m-%dT%H:%M:%S.%eZ %v")),
      results_(new Channel(STDOUT_FILENO, "%v")) {
  disable_protobuf_logging();
}

// Destroying a channel joins its thread, which never ends if its pipe is blocked. Such a channel is leaked.
Log::~Log() {
  static auto* const abandoned = new std::vector<const Channel*>;
  for (const Channel* channel : {results_, errors_}) {
    if (channel->flush()) {
      delete channel;
    } else {
      abandoned->push_back(channel);
    }
  }
}

void Log::flush() const {
  for (const Channel* channel : {results_, errors_}) channel->flush();
}

void Log::write(Level level, std::string_view message, const Json& fields) const {
  constexpr std::array names{"info", "warning", "error"};
  const char* name = names.at(static_cast<std::size_t>(level));
  if (as_json_) {
    Json line{{"level", name}, {"message", message}};
    line.update(fields);
    // The channel's pattern supplies the opening brace and the time.
    errors_->write(json_text(line).substr(1));
    return;
  }
  std::string line = fmt::format("{} {}", name, message);
  for (const auto& field : fields.items())
    line += fmt::format(" {}={}", field.key(), json_text(field.value()));
  errors_->write(line);
}

void Log::write(Level level, std::string_view message) const { write(level, message, Json::object()); }

void Log::result(const Json& line) const { results_->write(json_text(line)); }

std::size_t Log::dropped() const { return errors_->dropped() + results_->dropped(); }

}  // namespace tilewire::host
