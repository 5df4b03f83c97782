#include "net/codec/compression.hpp"

#include <zstd.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

namespace tilewire::net {

std::string compress(std::string_view bytes) {
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), ZSTD_CLEVEL_DEFAULT);
  if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
  frame.resize(size);
  return frame;
}

// The size in the frame's header may be false, so the limit is checked as the content is decompressed.
std::optional<std::string> decompress(std::string_view frame, std::size_t max_bytes) {
  const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  std::string bytes;
  std::string block(ZSTD_DStreamOutSize(), '\0');
  // A string that grows by doubling would need up to three times the size of the content. Reserved memory
  // costs nothing until it is written.
  bytes.reserve(std::min<std::size_t>(max_bytes, ZSTD_getFrameContentSize(frame.data(), frame.size())));
  ZSTD_inBuffer in{frame.data(), frame.size(), 0};
  for (;;) {
    ZSTD_outBuffer out{block.data(), block.size(), 0};
    const std::size_t wanted = ZSTD_decompressStream(context.get(), &out, &in);
    if (ZSTD_isError(wanted) != 0 || bytes.size() + out.pos > max_bytes) return std::nullopt;
    bytes.append(block, 0, out.pos);
    if (wanted == 0) return bytes;
    if (in.pos == in.size && out.pos < out.size) return std::nullopt;
  }
}

}  // namespace tilewire::net
