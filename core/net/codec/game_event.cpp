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

void check_chat_text(std::string_view text) {
  if (!is_utf8(text)) throw Error("a chat line must be UTF-8 text");
  if (text.size() > ChatLine::max_bytes)
    throw Error(
        fmt::format("a chat line of {} bytes is over the limit of {}", text.size(), ChatLine::max_bytes));
}

}  // namespace tilewire::net
