// What all of Tilewire's programs do alike: how they read flags, fail, and use the machine.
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

/// Parses the flags, and returns the exit status of `work`, or of its failure.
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

/// Unlike `CLI::Range`, it refuses "nan".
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

/// For a program with many sockets and files, any of which may close or fill up under it.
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
