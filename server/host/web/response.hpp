// A response on the game's port. Its body is read piece by piece, so a large file is never all in memory.
#pragma once

#include "host/http/message.hpp"
#include "host/web/file.hpp"

namespace tilewire::host::web {

/// The bytes that are still to be sent. They come from a file, or from a string that other responses share.
class Body {
 public:
  Body() = default;
  explicit Body(std::string bytes) : Body(std::make_shared<const std::string>(std::move(bytes))) {}
  explicit Body(std::shared_ptr<const std::string> bytes) : bytes_(std::move(bytes)), size_(bytes_->size()) {}
  explicit Body(std::shared_ptr<const File> file) : file_(std::move(file)), size_(file_->size()) {}

  std::uint64_t size() const { return size_; }
  bool is_in_file() const { return file_ != nullptr; }
  /// The part must lie within the body.
  Body part(std::uint64_t offset, std::uint64_t size) const;
  /// Moves up to `most` bytes from the start of the body to the end of `out`. Returns false if the file
  /// cannot be read.
  bool take(std::size_t most, std::string& out);

 private:
  std::shared_ptr<const std::string> bytes_;
  std::shared_ptr<const File> file_;
  std::uint64_t offset_ = 0;
  std::uint64_t size_ = 0;
};

struct Response {
  int status = http::ok;
  /// No value may have a line break.
  std::vector<http::Header> headers{};
  Body body{};

  /// Makes a response whose body is one line for a person to read.
  static Response text(http::Status status, std::string_view line);
};

/// Writes the status line and the headers, and adds the headers that every response has.
std::string serialize_head(const Response& response, bool keep_alive);

}  // namespace tilewire::host::web
