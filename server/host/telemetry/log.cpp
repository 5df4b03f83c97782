#include "host/telemetry/log.hpp"

#include <fmt/core.h>
#include <google/protobuf/stubs/common.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "host/telemetry/line_writer.hpp"
#include "text.hpp"

// From version 22, Protocol Buffers logs through Abseil.
#if GOOGLE_PROTOBUF_VERSION >= 4022000
#include <absl/log/globals.h>
#else
#include <google/protobuf/stubs/logging.h>
#endif

namespace tilewire::host {
namespace {

constexpr std::string_view lost_result_message = "cannot write to standard output";

/// Protocol Buffers logs an error for text that is not UTF-8, which any client can send. It writes directly
/// to standard error, so a blocked pipe would block the thread that is parsing.
void disable_protobuf_logging() {
#if GOOGLE_PROTOBUF_VERSION >= 4022000
  absl::SetMinLogLevel(absl::LogSeverityAtLeast::kInfinity);
#else
  google::protobuf::SetLogHandler(nullptr);
#endif
}

std::string format_log_line(bool as_json, Log::Level level, std::string_view message, const Json& fields) {
  constexpr std::array names{"info", "warning", "error"};
  const char* name = names.at(static_cast<std::size_t>(level));
  if (as_json) {
    Json line{{"level", name}, {"message", message}};
    line.update(fields);
    // The writer's pattern supplies the opening brace and the time.
    return json_text(line).substr(1);
  }
  std::string line = fmt::format("{} {}", name, message);
  for (const auto& field : fields.items())
    line += fmt::format(" {}={}", field.key(), json_text(field.value()));
  return line;
}

}  // namespace

Log::Log(bool as_json)
    : as_json_(as_json),
      errors_(std::make_shared<LineWriter>(
          STDERR_FILENO, as_json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ",%v)" : "%Y-%m-%dT%H:%M:%S.%eZ %v")),
      // The lost line is logged whole, so that the result can be recovered.
      results_(std::make_shared<LineWriter>(
          STDOUT_FILENO, "%v", [as_json, errors = errors_](std::string_view line, std::error_code failure) {
            errors->write(
                format_log_line(as_json, Level::error, lost_result_message,
                                {{"error", failure.message()}, {"line", Json::parse(line, nullptr, false)}}));
          })) {
  disable_protobuf_logging();
}

// Destroying a writer joins its thread, which never ends if its pipe is blocked. Such a writer is leaked.
Log::~Log() {
  static auto* const abandoned = new std::vector<std::shared_ptr<LineWriter>>;
  flush();
  for (const auto& writer : {results_, errors_}) {
    if (writer->unwritten() > 0) abandoned->push_back(writer);
  }
}

void Log::flush() const {
  results_->flush();
  if (const std::size_t unwritten = results_->unwritten(); unwritten > 0)
    write(Level::error, lost_result_message, {{"error", "it is blocked"}, {"lines", unwritten}});
  errors_->flush();
}

void Log::write(Level level, std::string_view message, const Json& fields) const {
  errors_->write(format_log_line(as_json_, level, message, fields));
}

void Log::write(Level level, std::string_view message) const { write(level, message, Json::object()); }

void Log::game_error(std::string_view message, Json fields, const std::string& error) const {
  if (as_json_) fields["error"] = error;
  const std::string below = as_json_ ? "" : "\n    " + text::printable_lines(error, "\n    ");
  errors_->write(format_log_line(as_json_, Level::error, message, fields) + below);
}

bool Log::is_on_terminal() const {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) == 1 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

void Log::result(const Json& line) const {
  if (!results_->write(json_text(line)))
    write(Level::error, lost_result_message, {{"error", "it is blocked"}, {"lines", 1}});
}

std::size_t Log::dropped_log_lines() const { return errors_->dropped(); }
std::size_t Log::dropped_results() const { return results_->dropped(); }

}  // namespace tilewire::host
