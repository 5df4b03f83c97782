// The web site on the game's port. It chooses the folder that answers each request, and has a thread for the
// work on files, so that neither a slow disk nor compression delays the I/O thread.
#pragma once

#include <asio/io_context.hpp>
#include <asio/post.hpp>
#include <asio/thread_pool.hpp>
#include <functional>

#include "host/web/options.hpp"
#include "host/web/static_files.hpp"
#include "net/protocol.hpp"

namespace tilewire::host::web {

/// Destroy it after its `io_context` has stopped running, and before that is destroyed.
class Site {
 public:
  /// More requests than this cannot wait for the thread, and are answered with 503.
  static constexpr std::size_t max_waiting_requests = 1024;

  /// Throws an `Error` if the options name a folder that does not exist.
  Site(asio::io_context& io, const Options& options, Documents documents);

  /// Calls `done` on the I/O thread, at once or later.
  void respond(http::Request request, std::function<void(Response)> done);

  /// Calls `work` on the site's thread, and then `done` with its result on the I/O thread.
  template <class Work, class Done>
  void run(Work work, Done done) {
    ++waiting_;
    // `done` is moved back to the I/O thread, so that what it owns is destroyed there.
    asio::post(thread_, [this, work = std::move(work), done = std::move(done)]() mutable {
      asio::post(*io_, [this, result = work(), done = std::move(done)]() mutable {
        --waiting_;
        done(std::move(result));
      });
    });
  }

 private:
  struct BuiltDocument {
    Body body{};
    net::Time reused_until = net::Time::min();
  };

  Response respond_with_document(const std::string& path);
  Response respond_with_file(const http::Request& request);
  Response respond_with_built_in_file(const http::Request& request);

  asio::io_context* io_;
  Documents documents_;
  std::map<std::string, BuiltDocument> built_documents_;
  std::filesystem::path own_folder_;
  std::vector<std::filesystem::path> built_in_folders_;
  std::size_t waiting_ = 0;
  /// Only the thread uses it.
  StaticFiles files_;
  asio::thread_pool thread_{1};
};

}  // namespace tilewire::host::web
