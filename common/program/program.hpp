// The code that all of Tilewire's programs share: parsing flags and reporting errors.
#pragma once

#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>

#include "text.hpp"
#include "tilewire/types.hpp"

namespace tilewire::program {

inline constexpr int exit_failed = 1;
inline constexpr int exit_bad_input = 2;

/// Prints a message on standard error, after the program's name. The message may quote a file or a server, so
/// each of its lines is escaped.
inline void print_message(const std::string& program_name, const std::string& message) {
  std::fprintf(stderr, "%s\n", text::printable_lines(program_name + ": " + message).c_str());
}

/// Some versions of CLI11, such as 2.4, skip an environment variable whose value fails its check. This gives
/// such a value to its option after all, which then throws as it does for a flag.
inline void refuse_skipped_variables(CLI::App& app) {
  std::vector<CLI::App*> commands = app.get_subcommands();
  commands.push_back(&app);
  for (CLI::App* command : commands) {
    for (CLI::Option* option : command->get_options()) {
      if (option->count() > 0 || option->get_envname().empty()) continue;
      const char* value = std::getenv(option->get_envname().c_str());
      if (value != nullptr && *value != '\0') option->add_result(std::string(value))->run_callback();
    }
  }
}

/// Parses the flags, runs `work`, and returns its exit status. An exception is printed to standard error. The
/// status is then `exit_bad_input` for a bad flag or an `Error`, and `exit_failed` for anything else.
template <class Work>
int run(CLI::App& app, int argc, const char* const* argv, Work work) {
  const auto fail = [&](const char* message, int status) {
    std::fflush(stdout);
    print_message(app.get_name(), message);
    return status;
  };
  try {
    app.set_version_flag("--version", TILEWIRE_VERSION);
    app.parse(argc, argv);
    refuse_skipped_variables(app);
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

}  // namespace tilewire::program
