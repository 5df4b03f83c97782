// Parses a large message from outside within a budget of memory. Two bytes can stand for an empty message of
// hundreds, so a bound on the bytes alone would let a small file take gigabytes.
#pragma once

#include <google/protobuf/arena.h>

#include <string_view>

namespace tilewire::net {

/// It owns what it has parsed.
class Parser {
 public:
  explicit Parser(std::size_t budget = std::size_t{256} << 20);

  /// Throws an `Error` that names `what` if it is malformed, and `TooLarge` if it is over the budget.
  template <class Message>
  Message& parse(std::string_view bytes, std::string_view what) {
    // `New` works in every version of Protocol Buffers. `Arena::CreateMessage` was removed in version 30, and
    // in older versions `Arena::Create` does not put the message's fields in the arena.
    Message& message = *Message::default_instance().New(&arena_);
    fill(message, bytes, what);
    return message;
  }

 private:
  void fill(google::protobuf::MessageLite& message, std::string_view bytes, std::string_view what) const;

  std::size_t budget_;
  google::protobuf::Arena arena_;
};

}  // namespace tilewire::net
