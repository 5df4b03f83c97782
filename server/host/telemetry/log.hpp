// Logs to standard error and results to standard output, both from threads of their own. If a pipe blocks,
// the oldest lines are dropped, and nothing waits.
#pragma once

#include <memory>
#include <string_view>

#include "host/telemetry/json_text.hpp"

namespace tilewire::host {

class Log {
 public:
  enum class Level : std::uint8_t { info, warning, error };

  explicit Log(bool as_json);
  ~Log();
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;

  /// The fields are written as JSON in either format, so what a client has sent cannot forge a line.
  void write(Level level, std::string_view message, const Json::Members& fields = {}) const;
  void info(std::string_view message, const Json::Members& fields = {}) const {
    write(Level::info, message, fields);
  }
  void result(const Json& line) const;
  std::size_t dropped() const;
  /// Waits a moment for what is queued.
  void flush() const;

 private:
  class Channel;

  bool as_json_;
  Channel* errors_;
  Channel* results_;
};

}  // namespace tilewire::host
