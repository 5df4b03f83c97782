// All that the client does with files. The linker chooses the implementation: disk.cpp for native code, and
// none for a browser, where the code for streams and paths would be a tenth of the download.
#pragma once

#include <map>
#include <string>

namespace tilewire::sdk {

/// Throws an `Error` that names the file and the cause.
std::string read_whole_file(const std::string& file);

/// The newest packed worlds in a cache's folder, by their hashes. It deletes those that are damaged.
std::map<std::string, std::string> read_cached_worlds(const std::string& folder);
/// Errors are ignored, because a failed write only costs another download.
void write_cached_world(const std::string& folder, const std::string& hash, const std::string& packed);

}  // namespace tilewire::sdk
