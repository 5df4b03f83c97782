#include "net/codec/compression.hpp"

#include <zstd.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <stdexcept>

#include "net/codec/too_large.hpp"

namespace tilewire::net {
namespace {

/// The decoder reserves the window that a frame's header asks for. `compress` needs 2 MiB, and the format's
/// specification advises every encoder to stay within 8 MiB. Other programs may use up to 128 MiB.
constexpr int own_window_bits = 23;
constexpr int foreign_window_bits = 27;
/// Memory is reserved for at most this many times the content that has really been decompressed.
constexpr std::size_t growth_factor = 8;

enum class Outcome : std::uint8_t { complete, damaged, too_large };

// The size in the frame's header may be false. It is a reason to refuse the frame, but not to reserve memory.
Outcome decompress_into(std::string& bytes, std::string_view frame, std::size_t max_bytes, int window_bits) {
  const auto stated = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (stated == ZSTD_CONTENTSIZE_ERROR) return Outcome::damaged;
  if (stated != ZSTD_CONTENTSIZE_UNKNOWN && stated > max_bytes) return Outcome::too_large;
  const auto most = static_cast<std::size_t>(std::min<std::uint64_t>(stated, max_bytes));

  const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  ZSTD_DCtx_setParameter(context.get(), ZSTD_d_windowLogMax, window_bits);
  std::string block(ZSTD_DStreamOutSize(), '\0');
  ZSTD_inBuffer in{frame.data(), frame.size(), 0};
  for (;;) {
    ZSTD_outBuffer out{block.data(), block.size(), 0};
    const std::size_t wanted = ZSTD_decompressStream(context.get(), &out, &in);
    if (ZSTD_isError(wanted) != 0) return Outcome::damaged;
    const std::size_t size = bytes.size() + out.pos;
    if (size > max_bytes) return Outcome::too_large;
    if (size > bytes.capacity()) bytes.reserve(std::min(most, size * growth_factor));
    bytes.append(block, 0, out.pos);
    if (wanted == 0) return Outcome::complete;
    if (in.pos == in.size && out.pos < out.size) return Outcome::damaged;
  }
}

}  // namespace

std::string compress(std::string_view bytes) {
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), ZSTD_CLEVEL_DEFAULT);
  if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
  frame.resize(size);
  return frame;
}

std::optional<std::string> decompress(std::string_view frame, std::size_t max_bytes) {
  std::string bytes;
  if (decompress_into(bytes, frame, max_bytes, foreign_window_bits) != Outcome::complete) return std::nullopt;
  return bytes;
}

std::string decompress_or_throw(std::string_view frame, std::size_t max_bytes, std::string_view what) {
  std::string bytes;
  const Outcome outcome = decompress_into(bytes, frame, max_bytes, own_window_bits);
  if (outcome == Outcome::too_large) throw TooLarge(what, max_bytes);
  if (outcome == Outcome::damaged) throw Error("malformed " + std::string(what));
  return bytes;
}

}  // namespace tilewire::net
