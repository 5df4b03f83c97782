// Plays the tape in a file. It is built as WebAssembly and for Windows, from the same objects as those
// clients.
#include <fstream>

#include "trial/tape.hpp"

int main(int argc, char** argv) {
  std::ifstream tape(argv[argc - 1], std::ios::binary);
  return tilewire::test::play_tape(tape) ? 0 : 1;
}
