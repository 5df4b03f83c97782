// A thread that loads the game again: when it is asked to, and under `dev` whenever one of its files is
// saved.
//
// It polls the files. Unlike inotify, that also works in a folder that Docker Desktop or a virtual machine
// mounts, and with editors that save by renaming.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "content/io/file_log.hpp"
#include "lobby/hosted_game.hpp"

namespace tilewire::host {

class Reloader {
 public:
  struct Outcome {
    /// Null if the game has a mistake.
    lobby::HostedGamePtr game{};
    std::string error{};
    /// This answers the requests up to that number.
    std::uint64_t request = 0;
  };

  struct Setup {
    /// Throws if the game has a mistake.
    std::function<lobby::HostedGamePtr()> load{};
    /// The files that the running game was loaded from, if they are to be watched.
    std::optional<content::FileStamps> watched{};
    /// It is called on the reloader's thread.
    std::function<void(Outcome)> on_outcome{};
  };

  explicit Reloader(Setup setup) : setup_(std::move(setup)), thread_([this] { run(); }) {}
  ~Reloader();

  /// Returns the request's number. Requests that come during one load share the next.
  std::uint64_t request();

 private:
  void run();
  /// Whether a file has been saved, and has then stayed the same for one poll.
  bool has_finished_save();
  void load(std::uint64_t request, bool is_asked_for);

  Setup setup_;
  /// The watched files as the last poll found them.
  content::FileStamps last_seen_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::uint64_t requests_ = 0;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace tilewire::host
