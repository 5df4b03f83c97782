#include "match/storage/document_json.hpp"

#include <gtest/gtest.h>

namespace tilewire::test {
namespace {

std::string document_of_levels(std::size_t levels) {
  return R"({"a":)" + std::string(levels - 1, '[') + std::string(levels - 1, ']') + "}";
}

TEST(DocumentJson, ADocumentIsAnObjectWithinItsDepthAndSize) {
  EXPECT_TRUE(match::is_document(document_of_levels(8)));
  EXPECT_FALSE(match::is_document(document_of_levels(9)));
  EXPECT_FALSE(match::is_document(document_of_levels(8000)));
  EXPECT_TRUE(match::is_document("{}" + std::string(16382, ' ')));
  EXPECT_FALSE(match::is_document("{}" + std::string(16383, ' ')));
  for (const char* text : {"", "[]", "{", R"({"a":1e999})"}) EXPECT_FALSE(match::is_document(text)) << text;
}

}  // namespace
}  // namespace tilewire::test
