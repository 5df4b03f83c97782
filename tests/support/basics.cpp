#include "support/basics.hpp"

#include <openssl/evp.h>

#include <fstream>
#include <random>

#include "net/crypto/crypto.hpp"

namespace tilewire::test {

Scratch::Scratch() {
  do {
    folder_ =
        std::filesystem::temp_directory_path() / ("tilewire-test-" + std::to_string(std::random_device()()));
  } while (!std::filesystem::create_directory(folder_));
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string Scratch::write(const std::string& name, const std::string& content) const {
  std::filesystem::create_directories((folder_ / name).parent_path());
  std::ofstream(folder_ / name, std::ios::binary) << content;
  return path(name);
}

std::string base64(const std::string& bytes) {
  std::string text(bytes.size() * 2 + 4, '\0');
  text.resize(static_cast<std::size_t>(EVP_EncodeBlock(
      net::as_unsigned(text.data()), net::as_unsigned(bytes.data()), static_cast<int>(bytes.size()))));
  return text;
}

testing::AssertionResult contains(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos)
    return testing::AssertionSuccess() << '"' << part << "\" is in \"" << text << '"';
  return testing::AssertionFailure() << '"' << part << "\" is not in \"" << text << '"';
}

}  // namespace tilewire::test
