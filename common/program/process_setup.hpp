// Sets the limits and the signals of a process that uses sockets.
#pragma once

#if __has_include(<sys/resource.h>)
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#endif

namespace tilewire::program {

/// Raises the limit on open files. Also ignores the signals that would end the process when it writes to a
/// closed socket, or past the limit on file size.
inline void prepare_for_sockets() {
#if __has_include(<sys/resource.h>)
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // If a standard stream is closed, a socket would get its number, and then its output. So the number is
  // given to a file on which every write fails.
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
#endif
}

}  // namespace tilewire::program
