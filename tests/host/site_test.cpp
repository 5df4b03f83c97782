#include "host/web/site.hpp"

#include <asio/executor_work_guard.hpp>

#include "support/process.hpp"

namespace tilewire::test {
namespace {

TEST(Site, ARequestIsRefusedAtOnceWhileTooManyWait) {
  const Scratch scratch;
  asio::io_context io;
  const auto keep_running = asio::make_work_guard(io);
  host::web::Site site(io, {.folder = scratch.path("")}, {});
  std::vector<int> statuses;
  const auto ask_for_file = [&] {
    site.respond({.path = "/nothing"},
                 [&](const host::web::Response& response) { statuses.push_back(response.status); });
  };
  // A request waits until the event loop has taken its response.
  for (std::size_t i = 0; i <= host::web::Site::max_waiting_requests; ++i) ask_for_file();
  EXPECT_EQ(statuses, std::vector{503});
  io.run_one();
  ask_for_file();
  while (statuses.size() < host::web::Site::max_waiting_requests + 2) io.run_one();
  EXPECT_EQ(std::ranges::count(statuses, 404), host::web::Site::max_waiting_requests + 1);
}

}  // namespace
}  // namespace tilewire::test
