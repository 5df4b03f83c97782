#include "net/codec/game_event.hpp"

#include <fmt/core.h>

#include "net/codec/utf8.hpp"

namespace tilewire::net {

void check_message(const Message& message) {
  if (!is_utf8(message.name)) throw Error("a message's name must be UTF-8 text");
  if (const std::size_t size = message.name.size() + message.data.size(); size > Message::max_bytes) {
    throw Error(fmt::format("a message of {} bytes is over the limit of {}", size, Message::max_bytes));
  }
}

}  // namespace tilewire::net
