#include "host/web/static_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/parse_integer.hpp"
#include "content/io/files.hpp"
#include "host/web/folder.hpp"
#include "host/web/media_type.hpp"
#include "net/crypto/crypto.hpp"

namespace tilewire::host::web {
namespace {

/// A file of up to this size is read at once, and its version is a hash of its content. It can be saved twice
/// within one step of the file system's clock.
constexpr std::size_t max_hashed_file_bytes = 65536;
constexpr std::size_t version_hash_bytes = 12;

Response no_such_file() { return Response::text(http::not_found, "There is no such file on this server."); }

Response unreadable_file() {
  return Response::text(http::internal_error, "The server cannot read this file now.");
}

/// Without the final slash, the relative links of the folder's page would point beside the folder. The
/// location is relative too, because a proxy may serve the site under a prefix.
Response redirect_to_folder(std::string_view target) {
  std::string location;
  for (const char letter : target) {
    const auto byte = static_cast<unsigned char>(letter);
    location += byte > ' ' && byte < 0x7F ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  const std::size_t path_end = std::min(location.find_first_of("?#"), location.size());
  const std::size_t last_slash = location.rfind('/', path_end);
  location.insert(path_end, "/").replace(0, last_slash, ".");
  Response response =
      Response::text(http::moved_permanently, "This is a folder, so its address ends with /.");
  response.headers.push_back({"Location", std::move(location)});
  return response;
}

bool accepts_gzip(const http::Request& request) {
  bool accepts_any = false;
  for (const std::string_view item : request.header_list("Accept-Encoding")) {
    const std::string coding = content::lower_case(item.substr(0, item.find_first_of("; \t")));
    // A weight of zero, as in "gzip;q=0.0", is a refusal.
    const std::size_t weight = item.find('=');
    const bool accepted =
        weight == std::string_view::npos || item.find_first_of("123456789", weight) != std::string_view::npos;
    if (coding == "gzip") return accepted;
    if (coding == "*") accepts_any = accepted;
  }
  return accepts_any;
}

std::string etag_of(const std::string& version, bool compressed) {
  return fmt::format("\"{}{}\"", version, compressed ? "-gzip" : "");
}

bool client_has(const http::Request& request, const std::string& etag) {
  // A proxy may have marked the tag as weak.
  return std::ranges::any_of(request.header_list("If-None-Match"), [&](std::string_view item) {
    return item == "*" || item == etag || item == "W/" + etag;
  });
}

/// A browser that resumes a download may name the version that it has begun.
bool client_wants_another(const http::Request& request, const std::string& etag) {
  const std::vector<std::string_view> wanted = request.header_list("If-Match");
  return !wanted.empty() &&
         std::ranges::none_of(wanted, [&](std::string_view item) { return item == "*" || item == etag; });
}

/// It is empty if it lies outside the file.
struct ByteRange {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
};

/// Reads "bytes=2-5", "bytes=2-" or "bytes=-3". Any other header, such as a list of ranges, is ignored.
std::optional<ByteRange> parse_range(std::string_view header, std::uint64_t size) {
  constexpr std::string_view unit = "bytes=";
  const std::size_t dash = header.find('-');
  if (!header.starts_with(unit) || dash == std::string_view::npos) return std::nullopt;
  const auto first = parse_integer<std::uint64_t>(header.substr(unit.size(), dash - unit.size()));
  const auto last = parse_integer<std::uint64_t>(header.substr(dash + 1));
  if (dash == unit.size() && last) return ByteRange{size - std::min(*last, size), size};
  if (first && dash + 1 == header.size()) return ByteRange{std::min(*first, size), size};
  if (!first || !last || *last < *first) return std::nullopt;
  return ByteRange{std::min(*first, size), *last < size ? *last + 1 : size};
}

Response narrow_to_range(Response whole, ByteRange range) {
  const std::uint64_t size = whole.body.size();
  if (range.begin == range.end) {
    Response refusal = Response::text(http::range_not_satisfiable, "The range is outside the file.");
    refusal.headers.push_back({"Content-Range", fmt::format("bytes */{}", size)});
    return refusal;
  }
  whole.status = http::partial_content;
  whole.headers.push_back({"Content-Range", fmt::format("bytes {}-{}/{}", range.begin, range.end - 1, size)});
  whole.body = whole.body.part(range.begin, range.end - range.begin);
  return whole;
}

}  // namespace

Response StaticFiles::respond(const std::filesystem::path& folder, const http::Request& request) {
  const bool wants_index = request.path.ends_with('/');
  const auto found = find_in_folder(folder, wants_index ? request.path + "index.html" : request.path);
  if (!found) return no_such_file();
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(*found, ignored);
  if (std::filesystem::is_directory(status) && !wants_index) return redirect_to_folder(request.target);
  return std::filesystem::is_regular_file(status) ? respond_with_file(*found, request) : no_such_file();
}

Response StaticFiles::respond_with_file(const std::filesystem::path& path, const http::Request& request) {
  std::error_code failure;
  const std::shared_ptr<const File> file = File::open(path, failure);
  if (!file) return failure == std::errc::no_such_file_or_directory ? no_such_file() : unreadable_file();
  Body body(file);
  std::string version = file->version();
  if (file->size() <= max_hashed_file_bytes) {
    std::string content;
    if (!body.take(max_hashed_file_bytes, content)) return unreadable_file();
    version = net::to_hex(net::sha256(content).substr(0, version_hash_bytes));
    body = Body(std::move(content));
  }

  // The name in the request decides the type, since a link may lead to a file with another name.
  const MediaType type = media_type_of(request.path.ends_with('/') ? "index.html" : request.path);
  const std::string_view if_range = request.header("If-Range");
  const bool takes_range = !request.is_head && (if_range.empty() || if_range == etag_of(version, false));
  const std::optional<ByteRange> range =
      takes_range ? parse_range(request.header("Range"), body.size()) : std::nullopt;
  const bool wants_gzip =
      type.compressible && !range && body.size() <= max_compressed_file_bytes && accepts_gzip(request);

  const std::string etag = etag_of(version, wants_gzip);
  if (client_wants_another(request, etag))
    return Response::text(http::precondition_failed, "The file has changed.");
  Response response{http::not_modified, {{"Cache-Control", "no-cache"}, {"Vary", "Accept-Encoding"}}};
  if (client_has(request, etag)) {
    response.headers.push_back({"ETag", etag});
    return response;
  }
  // If the cache has no room, the file is sent as it is.
  std::shared_ptr<const std::string> compressed = wants_gzip ? cache_.get(path, version, body) : nullptr;
  response.status = http::ok;
  response.headers.push_back({"ETag", etag_of(version, compressed != nullptr)});
  response.headers.push_back({"Content-Type", std::string(type.name)});
  response.headers.push_back({"Accept-Ranges", "bytes"});
  if (compressed) {
    response.headers.push_back({"Content-Encoding", "gzip"});
    body = Body(std::move(compressed));
  }
  response.body = std::move(body);
  if (range) return narrow_to_range(std::move(response), *range);
  return response;
}

}  // namespace tilewire::host::web
