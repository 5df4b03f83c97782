// libFuzzer's way into the target that TILEWIRE_FUZZ_TARGET names. Its first argument is the folder of its
// corpus.
#include <cstring>
#include <fstream>
#include <iostream>

#include "fuzz/mutator.hpp"
#include "fuzz/target.hpp"

namespace fuzz = tilewire::test::fuzz;

namespace {

fuzz::Target chosen;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t max_size);

int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  const char* name = std::getenv("TILEWIRE_FUZZ_TARGET");
  for (const fuzz::Target& target : fuzz::targets()) {
    if (name == nullptr) std::cout << target.name << std::endl;
    if (name != nullptr && target.name == name) chosen = target;
  }
  if (chosen.run == nullptr) std::exit(name == nullptr ? 0 : 2);
  if (*argc < 2 || !std::filesystem::is_directory((*argv)[1])) return 0;
  int serial = 0;
  for (const std::string& seed : chosen.seeds())
    std::ofstream(std::filesystem::path((*argv)[1]) / ("seed-" + std::to_string(++serial)), std::ios::binary)
        << seed;
  return 0;
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  tilewire::test::error_of([&] { chosen.run({data, size}); });
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t max_size, unsigned seed) {
  std::mt19937_64 dice(seed);
  if (dice() % (chosen.structured ? 8 : 2) == 0) return LLVMFuzzerMutate(data, size, max_size);
  std::string bytes(data, size);
  const auto scramble = [](std::string& part) {
    const std::size_t before = part.size();
    part.resize(before + 16);
    part.resize(LLVMFuzzerMutate(part.data(), before, part.size()));
  };
  if (chosen.structured) {
    fuzz::mutate_message(bytes, dice, scramble);
  } else {
    fuzz::mutate_number(bytes, dice);
  }
  return bytes.copy(data, max_size);
}
}
// NOLINTEND(readability-identifier-naming)
