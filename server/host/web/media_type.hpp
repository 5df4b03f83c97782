// The `Content-Type` of a file, from the extension of its name.
#pragma once

#include <filesystem>
#include <string_view>

namespace tilewire::host::web {

struct MediaType {
  std::string_view name{};
  /// It is false for formats that are already compressed.
  bool compressible = false;
};

/// The case of the extension does not matter. An unknown one gives `application/octet-stream`.
MediaType media_type_of(const std::filesystem::path& file);

}  // namespace tilewire::host::web
