#include "tilewire/server.hpp"

int main(int argc, char** argv) { return tilewire::server_main(argc, argv); }
