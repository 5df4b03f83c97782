#include "net/codec/parser.hpp"

#include <optional>
#include <utility>

#include "net/codec/too_large.hpp"
#include "net/codec/value_codec.hpp"

namespace tilewire::net {
namespace {

/// While a message is being filled. An arena's allocator is a plain function, so it has no other way to know.
thread_local std::optional<std::size_t> bytes_left;

google::protobuf::ArenaOptions within_budget() {
  google::protobuf::ArenaOptions options;
  options.block_alloc = [](std::size_t bytes) {
    if (bytes_left && bytes > *bytes_left) throw std::bad_alloc();
    if (bytes_left) *bytes_left -= bytes;
    return ::operator new(bytes);
  };
  options.block_dealloc = [](void* block, std::size_t /*bytes*/) { ::operator delete(block); };
  return options;
}

}  // namespace

Parser::Parser(std::size_t budget) : budget_(budget), arena_(within_budget()) {}

void Parser::fill(google::protobuf::MessageLite& message, std::string_view bytes,
                  std::string_view what) const {
  // Protocol Buffers cannot parse a larger message.
  require(std::in_range<int>(bytes.size()), what);
  bytes_left = budget_;
  try {
    const bool parsed = message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
    bytes_left.reset();
    require(parsed, what);
  } catch (const std::bad_alloc&) {
    bytes_left.reset();
    throw TooLarge(what, budget_);
  }
}

}  // namespace tilewire::net
