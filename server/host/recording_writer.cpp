#include "host/recording_writer.hpp"

#include <fmt/chrono.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "match/shard/recorder.hpp"
#include "net/codec/recording_file.hpp"

namespace tilewire::host {
namespace {

constexpr std::size_t max_queued_bytes = std::size_t{256} << 20;

}  // namespace

RecordingWriter::RecordingWriter(std::filesystem::path folder, const Log& log)
    : folder_(std::move(folder)), log_(&log) {
  std::error_code failure;
  std::filesystem::create_directories(folder_, failure);
  if (!failure && access(folder_.c_str(), W_OK) != 0) failure = {errno, std::generic_category()};
  if (failure)
    throw Error(
        fmt::format("{}: recordings cannot be written there: {}", folder_.string(), failure.message()));
  thread_ = std::thread([this] { run(); });
}

RecordingWriter::~RecordingWriter() {
  queue_.close();
  thread_.join();
}

void RecordingWriter::write(match::RecordingPart part) {
  // An empty part tells the thread that this recording has a gap, and must end here.
  if (queued_bytes_ > max_queued_bytes) part.block = std::string();
  queued_bytes_ += part.block.size();
  queue_.push(std::move(part), false);
}

void RecordingWriter::run() {
  for (bool closed = false; !closed;) {
    queue_.wait();
    closed = queue_.closed();
    for (const match::RecordingPart& part : queue_.take()) {
      store(part);
      queued_bytes_ -= part.block.size();
    }
  }
}

std::filesystem::path RecordingWriter::unused_path(const std::string& match) const {
  const std::string stem = fmt::format("{:%Y%m%dT%H%M%SZ}-{}", fmt::gmtime(std::time(nullptr)), match);
  std::error_code ignored;
  std::filesystem::path path = folder_ / fmt::format("{}{}", stem, net::recording_extension);
  for (int copy = 2; std::filesystem::exists(path, ignored); ++copy)
    path = folder_ / fmt::format("{}-{}{}", stem, copy, net::recording_extension);
  return path;
}

void RecordingWriter::store(const match::RecordingPart& part) {
  if (part.first) {
    const std::filesystem::path path = unused_path(part.match_name);
    files_[part.match] = {path, std::ofstream(path, std::ios::binary)};
    files_[part.match].stream << net::recording_start();
  }
  const auto found = files_.find(part.match);
  if (found == files_.end()) return;
  File& file = found->second;
  if (part.changes_world()) {
    file.stream.seekp(0) << net::recording_start(net::recording_format);
    file.stream.seekp(0, std::ios::end);
  }
  const bool written =
      !part.block.empty() && (file.stream << net::packed_block(match::whole_block(part))).flush();
  const Json fields{{"match", part.match_name}, {"file", file.path.string()}};
  if (!written) {
    ++failures_;
    log_->write(Log::Level::error, "recording stopped: the disk is full, failing or too slow", fields);
  } else if (part.last) {
    log_->info("recording closed", fields);
  }
  if (!written || part.last) files_.erase(found);
}

}  // namespace tilewire::host
