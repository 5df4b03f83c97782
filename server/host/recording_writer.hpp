// Compresses recordings and writes them to disk, on a thread of its own. If the disk is slow or full, the
// recording ends and the match is not delayed.
#pragma once

#include <atomic>
#include <filesystem>
#include <fstream>
#include <map>
#include <thread>

#include "host/io/mailbox.hpp"
#include "host/telemetry/log.hpp"
#include "match/session/messages.hpp"

namespace tilewire::host {

class RecordingWriter {
 public:
  /// Throws an `Error` if files cannot be made in the folder.
  RecordingWriter(std::filesystem::path folder, const Log& log);
  /// Waits until everything in the queue is written.
  ~RecordingWriter();

  /// Any thread may call it.
  void write(match::RecordingPart part);
  /// Returns how many recordings have ended early because they could not be written.
  std::uint64_t failures() const { return failures_; }

 private:
  struct File {
    std::filesystem::path path;
    std::ofstream stream;
  };

  void run();
  void store(const match::RecordingPart& part);
  std::filesystem::path unused_path(const std::string& match) const;

  std::filesystem::path folder_;
  const Log* log_;
  Mailbox<match::RecordingPart> queue_;
  std::atomic<std::size_t> queued_bytes_ = 0;
  std::atomic<std::uint64_t> failures_ = 0;
  std::map<match::MatchId, File> files_;
  std::thread thread_;
};

}  // namespace tilewire::host
