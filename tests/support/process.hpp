// Runs the built programs.
#pragma once

#include <sys/types.h>

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "support/games.hpp"

namespace tilewire::test {

using Words = std::vector<std::string>;

struct Outcome {
  /// The exit status, or 128 plus the signal that ended it.
  int status = 0;
  std::string out{};
  std::string err{};

  nlohmann::json json() const;
  std::vector<nlohmann::json> json_lines() const;
};

/// A child process, which is killed if the test does not wait for it.
class Process {
 public:
  /// A program whose name starts with "tilewire" is one of the built ones. `environment` has NAME=VALUE
  /// entries.
  explicit Process(Words command, Words environment = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  pid_t id() const { return id_; }
  /// The number of file descriptors that the process has open.
  std::ptrdiff_t descriptors() const;
  /// Its resident memory.
  double megabytes() const;
  void signal(int number) const;
  Outcome wait();
  Outcome so_far() const;
  /// Waits until standard output or standard error holds the text this many times.
  bool prints(const std::string& text, int times = 1) const;

 private:
  Scratch scratch_;
  pid_t id_ = 0;
};

/// The path of a program that this build has made.
std::string built(const std::string& name);
Outcome run(Words command, Words environment = {});

struct Launch {
  std::string host = "127.0.0.1";
  /// The command-line words before the command.
  Words program{"tilewire-server"};
  Words environment{};
  std::string command = "serve";
};

/// Runs a shell command, such as `ulimit`, in the process that then becomes the server.
Launch after_shell(const std::string& command);

/// `tilewire-server serve` on a free loopback port. The seed is 1, unless TILEWIRE_SEED is set.
class Serving : public Process {
 public:
  explicit Serving(const std::string& game, const Words& flags = {}, const Launch& launch = {});

  std::string address() const { return "127.0.0.1:" + std::to_string(port); }

  int port = 0;
  int admin_port = 0;
  std::string fingerprint;
};

/// Makes a named pipe that is full, so that a write to it blocks. Close the returned descriptor afterwards.
int blocked_pipe(const std::string& path);

/// Polls `done` until it returns true, for up to 30 s of real time. Returns false on timeout.
bool eventually(const std::function<bool()>& done);

Words operator+(Words first, const Words& second);

}  // namespace tilewire::test
