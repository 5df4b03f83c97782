#include "host/telemetry/line_writer.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>

#include "support/process.hpp"

namespace tilewire::host {
namespace {

TEST(LineWriter, ALineThatTheSystemRefusesIsCountedAndHandedBack) {
  const int full = open("/dev/full", O_WRONLY | O_CLOEXEC);
  std::string reported;
  LineWriter writer(full, "%v", [&](std::string_view line, std::error_code failure) {
    if (failure == std::errc::no_space_on_device) reported += line;
  });
  writer.write("one");
  writer.write("two");
  ASSERT_TRUE(test::eventually([&] { return writer.unwritten() == 0; }));
  EXPECT_EQ(writer.dropped(), 2U);
  EXPECT_EQ(reported, "onetwo");
  close(full);
}

TEST(LineWriter, OnAFullNonBlockingPipeEveryLineArrivesOrIsReportedAsDropped) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe2(ends.data(), O_NONBLOCK | O_CLOEXEC), 0);
  while (write(ends[1], "full", 4) > 0) continue;
  LineWriter writer(ends[1], "%v");
  constexpr std::size_t lines = 3000;
  std::size_t reported = 0;
  for (std::size_t i = 0; i < lines; ++i) reported += writer.write("line") ? 0U : 1U;

  std::size_t arrived = 0;
  EXPECT_TRUE(test::eventually([&] {
    const bool finished = writer.unwritten() == 0;
    for (char byte = 0; read(ends[0], &byte, 1) == 1;) arrived += byte == '\n' ? 1U : 0U;
    return finished;
  }));
  EXPECT_GE(arrived, 2048U);
  EXPECT_EQ(writer.dropped(), lines - arrived);
  EXPECT_EQ(reported, writer.dropped());
  for (const int end : ends) close(end);
}

}  // namespace
}  // namespace tilewire::host
