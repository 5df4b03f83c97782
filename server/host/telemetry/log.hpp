// Writes logs to standard error and results to standard output, each from a thread of its own. If a pipe
// blocks, the oldest lines are dropped and no caller waits. Every lost line is counted, and lost results are
// logged.
#pragma once

#include <memory>
#include <string_view>

#include "host/telemetry/json.hpp"

namespace tilewire::host {

class LineWriter;

class Log {
 public:
  enum class Level : std::uint8_t { info, warning, error };

  explicit Log(bool as_json);
  ~Log();
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;

  /// `fields` is an object. Its values are printed as JSON in both log formats, so text from a client cannot
  /// forge a log line.
  void write(Level level, std::string_view message, const Json& fields) const;
  void write(Level level, std::string_view message) const;
  /// Logs a game's error, which may have a traceback. In JSON that is the field "error". In text it is
  /// indented below the line, so that it reads as a compiler's message does.
  void game_error(std::string_view message, Json fields, const std::string& error) const;
  void info(std::string_view message, const Json& fields) const { write(Level::info, message, fields); }
  void info(std::string_view message) const { write(Level::info, message); }
  bool is_json() const { return as_json_; }
  /// Whether the log goes to a terminal that can show colours.
  bool is_on_terminal() const;
  /// Prints one line on standard output.
  void result(const Json& line) const;
  /// These count the lines that were lost, because their output was blocked or failed.
  std::size_t dropped_log_lines() const;
  std::size_t dropped_results() const;
  /// Waits until the queued lines are written, for at most a second on each output.
  void flush() const;

 private:
  bool as_json_;
  std::shared_ptr<LineWriter> errors_;
  std::shared_ptr<LineWriter> results_;
};

}  // namespace tilewire::host
