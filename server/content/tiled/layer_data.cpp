#include "content/tiled/layer_data.hpp"

#define ZLIB_CONST
#include <fmt/core.h>
#include <zlib.h>

#include <charconv>

#include "content/io/base64.hpp"
#include "net/codec/compression.hpp"
#include "net/crypto/crypto.hpp"

namespace tilewire::content::tiled {
namespace {

constexpr std::size_t gid_bytes = 4;
constexpr std::string_view blanks = " \t\r\n";

std::vector<std::uint32_t> from_csv(const Element& holder, std::size_t most) {
  std::vector<std::uint32_t> cells;
  const std::string& text = holder.text;
  for (std::size_t at = text.find_first_not_of(blanks); at != std::string::npos && cells.size() <= most;) {
    const auto [end, failure] =
        std::from_chars(text.data() + at, text.data() + text.size(), cells.emplace_back());
    if (failure != std::errc{}) holder.refuse(fmt::format("cell {} is not a gid", cells.size() - 1));
    at = text.find_first_not_of(blanks, static_cast<std::size_t>(end - text.data()));
    if (at != std::string::npos && text[at] == ',') at = text.find_first_not_of(blanks, at + 1);
  }
  return cells;
}

/// Decompresses either zlib or gzip data.
std::optional<std::string> inflated(const std::string& packed, std::size_t max_bytes) {
  constexpr int any_header = MAX_WBITS + 32;
  z_stream stream{};
  if (inflateInit2(&stream, any_header) != Z_OK) return std::nullopt;
  stream.next_in = net::as_unsigned(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  std::string bytes;
  std::string block(std::min<std::size_t>(max_bytes + 1, 1 << 16), '\0');
  // Reserve first: growing by doubling would use up to three times the layer's size at once.
  bytes.reserve(max_bytes + block.size());
  int state = Z_OK;
  while (state == Z_OK && bytes.size() <= max_bytes) {
    stream.next_out = net::as_unsigned(block.data());
    stream.avail_out = static_cast<uInt>(block.size());
    state = inflate(&stream, Z_NO_FLUSH);
    bytes.append(block, 0, block.size() - stream.avail_out);
  }
  inflateEnd(&stream);
  return state == Z_STREAM_END && bytes.size() <= max_bytes ? std::optional(std::move(bytes)) : std::nullopt;
}

std::vector<std::uint32_t> from_binary(const Element& data, const Element& holder, std::size_t count) {
  const std::string method = data.get("compression");
  std::optional<std::string> bytes = decode_base64(holder.text);
  if (!bytes) holder.refuse("the data is not Base64");
  if (method == "zlib" || method == "gzip") {
    bytes = inflated(*bytes, count * gid_bytes);
  } else if (method == "zstd") {
    bytes = net::decompress(*bytes, count * gid_bytes);
  } else if (!method.empty()) {
    data.refuse(fmt::format("the compression \"{}\" is not one of zlib, gzip and zstd", method));
  }
  if (!bytes)
    holder.refuse(
        fmt::format("the {} data is damaged, or inflates past the layer's {} cells", method, count));
  std::vector<std::uint32_t> cells(bytes->size() / gid_bytes);
  for (std::size_t i = 0; i < cells.size() * gid_bytes; ++i) {
    cells[i / gid_bytes] |= std::uint32_t{static_cast<unsigned char>((*bytes)[i])} << (8 * (i % gid_bytes));
  }
  return cells;
}

}  // namespace

std::vector<std::uint32_t> read_cells(const Element& data, const Element& holder, std::size_t count) {
  const std::string encoding = data.get("encoding");
  std::vector<std::uint32_t> cells;
  if (encoding == "base64") {
    cells = from_binary(data, holder, count);
  } else if (encoding == "csv") {
    cells = from_csv(holder, count);
  } else if (encoding.empty()) {
    cells = holder.cells;
  } else {
    data.refuse(fmt::format("the encoding \"{}\" is neither csv nor base64", encoding));
  }
  if (cells.size() < count)
    holder.refuse(fmt::format("the data has only {} of the layer's {} cells", cells.size(), count));
  if (cells.size() > count) holder.refuse(fmt::format("the data has more than the layer's {} cells", count));
  return cells;
}

}  // namespace tilewire::content::tiled
