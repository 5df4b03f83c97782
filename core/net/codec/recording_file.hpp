// The layout of a recording file.
//
//   | "TILEWIRE" | format (4) | length (4) | zstd frame | length (4) | zstd frame | ...
//
// Numbers are big-endian. Each zstd frame contains one `RecordingBlock`, so a truncated file loses only its
// last block.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "net/big_endian.hpp"
#include "net/codec/compression.hpp"

namespace tilewire::net {

inline constexpr std::string_view recording_magic = "TILEWIRE";
/// Format 2 adds changes of world. A file that has none stays in format 1, which older programs play too.
inline constexpr std::uint32_t one_world_recording_format = 1;
inline constexpr std::uint32_t recording_format = 2;
inline constexpr std::string_view recording_extension = ".twrec";

inline std::string recording_start(std::uint32_t format = one_world_recording_format) {
  std::string bytes(recording_magic);
  append_big_endian(bytes, format, 4);
  return bytes;
}

inline std::string packed_block(std::string_view block) {
  const std::string packed = compress(block);
  std::string bytes;
  append_big_endian(bytes, static_cast<std::uint32_t>(packed.size()), 4);
  return bytes + packed;
}

}  // namespace tilewire::net
