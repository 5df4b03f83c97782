#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/guess/guess.hpp"

namespace tilewire::cli {

void init(const std::string& map_file) {
  namespace fs = std::filesystem;
  const content::tiled::Map map = content::tiled::read_map(map_file);
  const fs::path absolute =
      fs::weakly_canonical(fs::absolute(map_file).parent_path()) / fs::path(map_file).filename();

  // The path of the map is relative to the game file's folder. That folder is known only if standard output
  // is a file. So the path is relative only then, and only if the map is inside that folder. Otherwise it is
  // absolute.
  std::error_code ignored;
  const fs::path output = fs::read_symlink("/proc/self/fd/1", ignored);
  const fs::path relative = absolute.lexically_relative(output.parent_path());
  const bool beside = fs::is_regular_file(output, ignored) && !relative.empty() && *relative.begin() != "..";
  fmt::print("{}",
             guess_game(map, (beside ? relative : absolute).generic_string(), beside ? output : "game.toml"));
}

}  // namespace tilewire::cli
