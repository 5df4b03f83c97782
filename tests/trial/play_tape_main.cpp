// Plays the tape on standard input. It is built as WebAssembly, from the same objects as the web client.
#include <iostream>

#include "trial/tape.hpp"

int main() { return tilewire::test::play_tape(std::cin) ? 0 : 1; }
