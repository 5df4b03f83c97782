// Mutations that leave an input well-formed, so that they reach past its parser.
#pragma once

#include <functional>
#include <random>
#include <string>

namespace tilewire::test::fuzz {

/// Changes one field somewhere in a Protocol Buffers message of any type, and keeps the lengths round it
/// right. `scramble` changes bytes that are not a message.
void mutate_message(std::string& bytes, std::mt19937_64& dice,
                    const std::function<void(std::string&)>& scramble);
/// Puts an awkward number in place of one in a text.
void mutate_number(std::string& text, std::mt19937_64& dice);

}  // namespace tilewire::test::fuzz
