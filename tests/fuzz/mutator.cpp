#include "fuzz/mutator.hpp"

#include <array>
#include <bit>
#include <limits>
#include <optional>
#include <vector>

namespace tilewire::test::fuzz {
namespace {

enum WireType : std::uint8_t { varint = 0, fixed64 = 1, delimited = 2, fixed32 = 5 };

struct Field {
  std::uint64_t tag = 0;
  std::string payload{};
};

std::string encoded(std::uint64_t value) {
  std::string bytes;
  for (; value > 0x7F; value >>= 7) bytes += static_cast<char>(value | 0x80);
  return bytes += static_cast<char>(value);
}

std::optional<std::uint64_t> take_varint(std::string_view& rest) {
  std::uint64_t value = 0;
  for (int shift = 0; shift < 64 && !rest.empty(); shift += 7) {
    const auto byte = static_cast<std::uint8_t>(rest.front());
    rest.remove_prefix(1);
    value |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return value;
  }
  return std::nullopt;
}

/// Empty if the bytes are not a message.
std::vector<Field> fields_of(std::string_view rest) {
  std::vector<Field> fields;
  while (!rest.empty()) {
    const std::uint64_t tag = take_varint(rest).value_or(0);
    const std::uint64_t type = tag % 8;
    const auto number = type == varint || type == delimited ? take_varint(rest) : type == fixed64 ? 8 : 4;
    const bool known = type <= delimited || type == fixed32;
    if (tag < 8 || !known || !number || (type != varint && *number > rest.size())) return {};
    fields.push_back({tag, type == varint ? encoded(*number) : std::string(rest.substr(0, *number))});
    if (type != varint) rest.remove_prefix(*number);
  }
  return fields;
}

/// Small, or next to a power of two, or the negative of that.
std::uint64_t awkward_integer(std::mt19937_64& dice) {
  constexpr std::array bits{6, 8, 12, 15, 16, 20, 24, 30, 31, 32, 40, 53, 62, 63};
  const std::uint64_t value =
      dice() % 2 == 0 ? dice() % 9 : (std::uint64_t{1} << bits[dice() % bits.size()]) - dice() % 3;
  return dice() % 8 == 0 ? -value : value;
}

std::string awkward_float(std::mt19937_64& dice) {
  using Limits = std::numeric_limits<float>;
  constexpr std::array values{0.0F,
                              1e-30F,
                              1e-7F,
                              0.004F,
                              1.0F,
                              90.0F,
                              4e3F,
                              1e6F,
                              1e9F,
                              Limits::max(),
                              Limits::infinity(),
                              Limits::quiet_NaN()};
  const auto bytes =
      std::bit_cast<std::array<char, 4>>(values[dice() % values.size()] * (dice() % 4 == 0 ? -1.0F : 1.0F));
  return {bytes.begin(), bytes.end()};
}

std::string awkward_payload(std::uint64_t type, std::mt19937_64& dice) {
  if (type == varint) return encoded(awkward_integer(dice));
  if (type == fixed64) return awkward_float(dice) + awkward_float(dice);
  return type == fixed32 ? awkward_float(dice) : "";
}

/// As a packed list of integers or of floats.
void mutate_list(std::string& bytes, std::mt19937_64& dice) {
  const std::size_t at = dice() % (bytes.size() + 1);
  if (bytes.size() % 4 == 0 && dice() % 2 == 0) {
    bytes.replace(at / 4 * 4, 4, awkward_float(dice));
  } else {
    bytes.replace(at, 1, encoded(awkward_integer(dice)));
  }
}

}  // namespace

void mutate_message(std::string& bytes, std::mt19937_64& dice,
                    const std::function<void(std::string&)>& scramble) {
  std::vector<Field> fields = fields_of(bytes);
  if (fields.empty()) return dice() % 2 == 0 ? scramble(bytes) : mutate_list(bytes, dice);

  // The first item of an input is the world, which has more in it than any other.
  const std::size_t chosen = dice() % 4 == 0 ? 0 : dice() % fields.size();
  const auto place = fields.begin() + static_cast<std::ptrdiff_t>(chosen);
  const std::uint64_t roll = dice() % 24;
  if (roll == 0) {
    fields.erase(place);
  } else if (roll == 1) {
    fields.insert(place, Field(fields[dice() % fields.size()]));
  } else if (roll < 4) {
    constexpr std::array types{varint, varint, delimited, fixed32};
    const WireType type = types[dice() % types.size()];
    fields.push_back({(dice() % 24 + 1) * 8 + type, awkward_payload(type, dice)});
  } else if (place->tag % 8 == delimited) {
    mutate_message(place->payload, dice, scramble);
  } else {
    place->payload = awkward_payload(place->tag % 8, dice);
  }

  bytes.clear();
  for (const Field& field : fields)
    bytes += encoded(field.tag) + (field.tag % 8 == delimited ? encoded(field.payload.size()) : "") +
             field.payload;
}

void mutate_number(std::string& text, std::mt19937_64& dice) {
  constexpr std::array numbers{
      "0",    "-1",    "1e-30",      "1e-7",        "0.004",      "0.02",
      "0.5",  "119",   "1000",       "4096",        "16000",      "-16000",
      "1e6",  "1e9",   "2147483647", "-2147483648", "4294967295", "9223372036854775807",
      "1e38", "1e300", "nan",        "inf"};
  const std::size_t start = text.find_first_of("0123456789", dice() % (text.size() + 1));
  if (start == std::string::npos) return;
  text.replace(start, text.find_first_not_of("0123456789.e", start) - start,
               numbers[dice() % numbers.size()]);
}

}  // namespace tilewire::test::fuzz
