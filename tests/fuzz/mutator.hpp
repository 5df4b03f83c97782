// Mutations that keep an input well-formed, so that it reaches the code behind the parser.
#pragma once

#include <functional>
#include <random>
#include <string>

namespace tilewire::test::fuzz {

/// Changes one field somewhere in a Protocol Buffers message of any type, and corrects the lengths of the
/// enclosing messages. `scramble` changes bytes that are not a message.
void mutate_message(std::string& bytes, std::mt19937_64& dice,
                    const std::function<void(std::string&)>& scramble);
/// Replaces one number in a text with an edge-case value.
void mutate_number(std::string& text, std::mt19937_64& dice);

}  // namespace tilewire::test::fuzz
