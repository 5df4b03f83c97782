// The code that all of Tilewire's programs share: parsing flags, reporting errors, and setting process
// limits.
#pragma once

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>
#include <exception>

#include "tilewire/types.hpp"

#if __has_include(<sys/resource.h>)
#include <sys/resource.h>
#endif

namespace tilewire::program {

inline constexpr int exit_failed = 1;
inline constexpr int exit_bad_input = 2;

/// Parses the flags, runs `work`, and returns its exit status. An exception is printed to standard error. The
/// status is then `exit_bad_input` for a bad flag or an `Error`, and `exit_failed` for anything else.
template <class Work>
int run(CLI::App& app, int argc, const char* const* argv, Work work) {
  const auto fail = [&](const char* message, int status) {
    std::fflush(stdout);
    std::fprintf(stderr, "%s: %s\n", app.get_name().c_str(), message);
    return status;
  };
  try {
    app.set_version_flag("--version", TILEWIRE_VERSION);
    app.parse(argc, argv);
    const int status = work();
    return std::fflush(stdout) == 0 && std::ferror(stdout) == 0
               ? status
               : fail("cannot write to standard output", exit_failed);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& failure) {
    return fail((std::string(failure.what()) + " (see --help)").c_str(), exit_bad_input);
  } catch (const Error& failure) {
    return fail(failure.what(), exit_bad_input);
  } catch (const std::exception& failure) {
    return fail(failure.what(), exit_failed);
  }
}

/// Checks that a flag is a number in a range. Unlike `CLI::Range`, it refuses "nan".
inline CLI::Validator between(double least, double most) {
  return {[=](const std::string& text) {
            double value = 0;
            const bool fits = CLI::detail::lexical_cast(text, value) && value >= least && value <= most;
            return fits ? std::string()
                        : "must be a number from " + CLI::detail::to_string(least) + " to " +
                              CLI::detail::to_string(most);
          },
          ""};
}

/// Raises the limit on open files. Also ignores the signals that would end the process when it writes to a
/// closed socket, or past the limit on file size.
inline void prepare_for_sockets() {
#if __has_include(<sys/resource.h>)
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
#endif
}

}  // namespace tilewire::program
