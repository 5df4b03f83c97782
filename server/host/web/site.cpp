#include "host/web/site.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "content/io/files.hpp"
#include "host/io/clock.hpp"
#include "host/web/folder.hpp"
#include "host/web/media_type.hpp"
#include "tilewire/types.hpp"

namespace tilewire::host::web {
namespace {

/// A document is reused for this many times as long as it took to build. So a long list of matches takes only
/// a small share of the I/O thread, however often it is asked for, and a short one is always fresh.
constexpr int document_reuse_factor = 10;
constexpr net::Time max_document_age = std::chrono::milliseconds(500);

bool is_sdk_file(const std::string& path) { return path == "/tilewire.js" || path == "/tilewire.wasm"; }

bool is_folder(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(path, ignored);
}

Response missing_built_in_file() {
  return Response::text(
      http::not_found,
      "This Tilewire server is running, but its files for browsers are not installed. To get "
      "them, install Emscripten and run ./dev build in Tilewire's source folder. On Debian 12, install "
      "micromamba, which gets an Emscripten that is new enough. The files belong in share/tilewire/web, "
      "beside the folder that holds the server's program.");
}

/// Lets the built-in page use only its own origin. Older browsers do not count a WebSocket as part of
/// 'self', so the host is named too, but only if it is plain enough that it cannot add to the policy.
std::string content_security_policy(const http::Request& request) {
  const std::string host = content::lower_case(request.header("Host"));
  const bool is_plain =
      !host.empty() && host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-:") == std::string::npos;
  return fmt::format(
      "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' blob: "
      "data:; "
      "media-src 'self' blob: data:; connect-src 'self'{} blob: data:; object-src 'none'; base-uri 'none'; "
      "form-action 'none'",
      is_plain ? fmt::format(" ws://{0} wss://{0}", host) : "");
}

}  // namespace

Site::Site(asio::io_context& io, const Options& options, Documents documents)
    : io_(&io),
      documents_(std::move(documents)),
      own_folder_(options.folder),
      built_in_folders_(built_in_folders()) {
  if (!own_folder_.empty() && !is_folder(own_folder_))
    throw Error(fmt::format("--web {}: there is no such folder", options.folder));
}

void Site::respond(http::Request request, std::function<void(Response)> done) {
  if (documents_.contains(request.path)) {
    done(respond_with_document(request.path));
    return;
  }
  if (waiting_ >= max_waiting_requests) {
    done(Response::text(http::unavailable, "The server is busy. Try again in a moment."));
    return;
  }
  run([this, request = std::move(request)] { return respond_with_file(request); }, std::move(done));
}

Response Site::respond_with_document(const std::string& path) {
  BuiltDocument& built = built_documents_[path];
  if (const net::Time start = now(); start > built.reused_until) {
    built.body = Body(documents_.at(path)() + "\n");
    built.reused_until = start + std::min(document_reuse_factor * (now() - start), max_document_age);
  }
  return {http::ok,
          {{"Content-Type", "application/json"},
           {"Cache-Control", "no-store"},
           {"Access-Control-Allow-Origin", "*"}},
          built.body};
}

Response Site::respond_with_file(const http::Request& request) {
  if (!is_sdk_file(request.path))
    return own_folder_.empty() ? respond_with_built_in_file(request) : files_.respond(own_folder_, request);
  // A page on any other site may load the SDK from here.
  Response response = respond_with_built_in_file(request);
  response.headers.push_back({"Access-Control-Allow-Origin", "*"});
  return response;
}

Response Site::respond_with_built_in_file(const http::Request& request) {
  const auto folder = std::ranges::find_if(built_in_folders_, is_folder);
  if (folder == built_in_folders_.end()) return missing_built_in_file();
  Response response = files_.respond(*folder, request);
  const bool should_exist = request.path == "/" || request.path == "/index.html" || is_sdk_file(request.path);
  if (response.status == http::not_found && should_exist) return missing_built_in_file();
  if (request.path.ends_with('/') || media_type_of(request.path).name.starts_with("text/html"))
    response.headers.push_back({"Content-Security-Policy", content_security_policy(request)});
  return response;
}

}  // namespace tilewire::host::web
