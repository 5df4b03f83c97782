// CRC32c, the checksum of SCTP packets (RFC 9260, appendix A).
#pragma once

#include <cstdint>
#include <string_view>

namespace tilewire::host::webrtc {

/// Uses the processor's instruction if it has one. To continue a checksum, pass it as `so_far`.
std::uint32_t crc32c(std::string_view bytes, std::uint32_t so_far = 0);
/// Gives the same result on any processor, more slowly.
std::uint32_t portable_crc32c(std::string_view bytes, std::uint32_t so_far = 0);

}  // namespace tilewire::host::webrtc
