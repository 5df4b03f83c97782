#include "support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <thread>

#include "content/io/files.hpp"

namespace tilewire::test {
namespace {

std::vector<char*> pointers(Words& words) {
  std::vector<char*> all;
  for (std::string& word : words) all.push_back(word.data());
  all.push_back(nullptr);
  return all;
}

std::string seed_variable() {
  const char* seed = std::getenv("TILEWIRE_SEED");
  return std::string("TILEWIRE_SEED=") + (seed != nullptr ? seed : "1");
}

}  // namespace

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

int blocked_pipe(const std::string& path) {
  if (mkfifo(path.c_str(), 0600) != 0) throw std::system_error(errno, std::generic_category(), path);
  const int pipe = open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC);
  while (write(pipe, "full", 4) > 0) continue;
  return pipe;
}

bool eventually(const std::function<bool()>& done) {
  const auto deadline = std::chrono::steady_clock::now() + 30s;
  while (!done()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(2ms);
  }
  return true;
}

nlohmann::json Outcome::json() const { return nlohmann::json::parse(out); }

std::vector<nlohmann::json> Outcome::json_lines() const {
  std::vector<nlohmann::json> all;
  std::istringstream lines(out);
  for (std::string line; std::getline(lines, line);) all.push_back(nlohmann::json::parse(line));
  return all;
}

Process::Process(Words command, Words environment) {
  if (command.front().starts_with("tilewire")) command.front() = built(command.front());
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!std::string_view(*entry).starts_with("TILEWIRE_")) environment.emplace_back(*entry);
  }
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, scratch_.write("out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, scratch_.write("err", "").c_str(), O_WRONLY, 0);
  const int failure = posix_spawnp(&id_, command.front().c_str(), &files, nullptr, pointers(command).data(),
                                   pointers(environment).data());
  posix_spawn_file_actions_destroy(&files);
  if (failure != 0) throw std::system_error(failure, std::generic_category(), command.front());
}

Process::~Process() {
  if (id_ == 0) return;
  signal(SIGKILL);
  waitpid(id_, nullptr, 0);
}

std::ptrdiff_t Process::descriptors() const {
  return std::distance(std::filesystem::directory_iterator("/proc/" + std::to_string(id_) + "/fd"), {});
}

double Process::megabytes() const {
  double pages = 0;
  std::ifstream("/proc/" + std::to_string(id_) + "/statm") >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6;
}

void Process::signal(int number) const {
  if (id_ != 0) kill(id_, number);
}

Outcome Process::so_far() const {
  return {0, content::read_file(scratch_.path("out")), content::read_file(scratch_.path("err"))};
}

Outcome Process::wait() {
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  Outcome outcome = so_far();
  outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return outcome;
}

bool Process::prints(const std::string& text, int times) const {
  return eventually([&] {
    const Outcome outcome = so_far();
    const std::string all = outcome.out + outcome.err;
    int found = 0;
    for (std::size_t at = all.find(text); at != std::string::npos; at = all.find(text, at + 1)) ++found;
    return found >= times;
  });
}

std::string built(const std::string& name) { return TILEWIRE_BIN_DIR "/" + name; }

Outcome run(Words command, Words environment) {
  return Process(std::move(command), std::move(environment)).wait();
}

Launch after_shell(const std::string& command) {
  return {.program = {"sh", "-c", command + R"(; exec "$0" "$@")", built("tilewire-server")}};
}

Serving::Serving(const std::string& game, const Words& flags, const Launch& launch)
    : Process(launch.program + Words{launch.command, game, "--listen", launch.host + ":0"} + flags,
              launch.environment + Words{"TILEWIRE_ADMIN=127.0.0.1:0", seed_variable()}) {
  if (!prints(R"({"event":"listening")"))
    throw std::runtime_error("the server did not start: " + so_far().err);
  const nlohmann::json line = so_far().json_lines().front();
  port = line["port"];
  admin_port = line.value("admin_port", 0);
  fingerprint = line["fingerprint"];
}

}  // namespace tilewire::test
