// A browser has no files.
#include "disk/disk.hpp"
#include "tilewire/types.hpp"

namespace tilewire::sdk {

std::string read_whole_file(const std::string& file) { throw Error(file + ": a browser has no files"); }

std::map<std::string, std::string> read_cached_worlds(const std::string& /*folder*/) { return {}; }

void write_cached_world(const std::string& /*folder*/, const std::string& /*hash*/,
                        const std::string& /*packed*/) {}

}  // namespace tilewire::sdk
