#include "join_flags.hpp"
#include "process_setup.hpp"
#include "viewer.hpp"

namespace tilewire::viewer {
namespace {

int viewer_main(int argc, const char* const* argv) {
  CLI::App app("Plays or watches a Tilewire match, or a recording of one", "tilewire-view");
  Options options;
  CLI::Option* connect = program::add_join_flags(app, options.join);
  app.add_flag("--spectate", options.join.spectate, "Watch, and take no seat");
  app.add_option("--replay", options.replay, "Play this recording, and join no server")->excludes(connect);
  CLI::Option* screenshot = app.add_option("--screenshot", options.screenshot, "Write a PNG file, and quit");
  app.add_option_function<double>(
         "--after", [&](double seconds) { options.after = Seconds(seconds); },
         "Take it this many seconds after joining, or into the recording")
      ->check(program::between(0, 1e9))
      ->needs(screenshot);
  app.add_option("--size", options.size, "Of the window, as WIDTHxHEIGHT. By default 1280x720")
      ->delimiter('x')
      ->check(program::between(240, 8192));
  app.add_flag("--overlay", options.overlay, "Start with the overlay of shapes, contacts and link graphs");
  return program::run(app, argc, argv, [&] {
    program::prepare_for_sockets();
    if (const std::optional<Ending> ending = show(options))
      throw std::runtime_error(ending->text + " (" + ending->reason + ")");
    return 0;
  });
}

}  // namespace
}  // namespace tilewire::viewer

int main(int argc, char** argv) { return tilewire::viewer::viewer_main(argc, argv); }
