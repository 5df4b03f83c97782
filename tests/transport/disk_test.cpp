#include "disk/disk.hpp"

#include "net/crypto/crypto.hpp"
#include "support/basics.hpp"

namespace tilewire::test {
namespace {

TEST(Disk, PathsAreUtf8AndFilesAreBinary) {
  const Scratch scratch;
  const std::string folder = scratch.path("") + "Zoë 世界";
  const std::string world("\r\n\x1A\0end", 7);
  const std::string hash = net::sha256(world);
  sdk::write_cached_world(folder, hash, world);

  EXPECT_TRUE(std::filesystem::is_directory(std::filesystem::path(scratch.path("")) / u8"Zoë 世界"));
  EXPECT_EQ(sdk::read_cached_worlds(folder).at(hash), world);
  EXPECT_EQ(sdk::read_whole_file(folder + "/" + net::to_hex(hash) + ".tilewire-world"), world);
  EXPECT_TRUE(contains(error_of([&] { sdk::read_whole_file(folder + "/é"); }), "世界/é: it cannot be read"));
}

}  // namespace
}  // namespace tilewire::test
