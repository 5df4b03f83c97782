// Real databases for tests: a SQLite file, or a PostgreSQL server of the test's own on a Unix socket.
#pragma once

#include <pwd.h>
#include <unistd.h>

#include <csignal>
#include <optional>

#include "store/location.hpp"
#include "support/process.hpp"

namespace tilewire::test {

class PostgresServer {
 public:
  static constexpr const char* password = "hunter2secret";

  PostgresServer() {
    const std::string password_file = folder_.write("password", password);
    if (geteuid() == 0) {
      const passwd* user = getpwnam("nobody");
      if (user == nullptr || chown(folder_.path("").c_str(), user->pw_uid, user->pw_gid) != 0 ||
          chown(password_file.c_str(), user->pw_uid, user->pw_gid) != 0)
        throw std::runtime_error("PostgreSQL refuses to run as root, and the user nobody cannot be used");
      launcher_ = launcher_ + Words{"--reuid", std::to_string(user->pw_uid), "--regid",
                                    std::to_string(user->pw_gid), "--clear-groups"};
    }
    const Outcome made = run(launcher_ + Words{program("initdb"), "--pgdata", folder_.path("data"),
                                               "--no-sync", "--no-locale", "--encoding", "UTF8", "--username",
                                               "host", "--auth", "scram-sha-256", "--pwfile", password_file});
    if (made.status != 0) throw std::runtime_error("initdb has failed: " + made.err);
    start();
  }
  ~PostgresServer() { crash(); }

  std::string url(const std::string& with_password = password) const {
    return "postgres://host:" + with_password + "@/postgres?port=5432&host=" + folder_.path("");
  }

  void start() {
    process_.emplace(launcher_ + Words{program("postgres"), "-D", folder_.path("data"), "-k",
                                       folder_.path(""), "-p", "5432", "-c", "listen_addresses=", "-c",
                                       "fsync=off"});
    if (!process_->prints("ready to accept connections"))
      throw std::runtime_error("PostgreSQL has not started: " + process_->so_far().err);
  }
  /// Stops it at once, so that it must recover at its next start.
  void crash() {
    if (!process_) return;
    process_->signal(SIGQUIT);
    process_->wait();
    process_.reset();
  }

 private:
  /// Debian keeps these programs off the PATH.
  static std::string program(const std::string& name) {
    std::error_code no_such_folder;
    for (const auto& version : std::filesystem::directory_iterator("/usr/lib/postgresql", no_such_folder)) {
      if (exists(version.path() / "bin/postgres")) return version.path() / "bin" / name;
    }
    return name;
  }

  Scratch folder_;
  Words launcher_{"setpriv", "--pdeathsig", "QUIT"};
  std::optional<Process> process_;
};

/// Its parameter is "sqlite" or "postgres".
class WithDatabase : public testing::TestWithParam<std::string> {
 protected:
  WithDatabase() {
    if (GetParam() == "postgres") postgres.emplace();
  }

  std::string address() const { return postgres ? postgres->url() : folder.path("store.db"); }
  store::Location location() const { return store::Location(address()); }
  std::vector<store::Row> sql(const std::string& statement) const {
    return location().open()->run(statement, {});
  }

  Scratch folder;
  std::optional<PostgresServer> postgres;
};

}  // namespace tilewire::test

#define TILEWIRE_ON_BOTH_DATABASES(Suite)                                       \
  INSTANTIATE_TEST_SUITE_P(Store, Suite, testing::Values("sqlite", "postgres"), \
                           [](const auto& given) { return given.param; })
