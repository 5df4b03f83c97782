#include "host/web/media_type.hpp"

#include <map>

#include "content/io/files.hpp"

namespace tilewire::host::web {

MediaType media_type_of(const std::filesystem::path& file) {
  static const std::map<std::string_view, MediaType> types{
      {".html", {"text/html; charset=utf-8", true}},
      {".htm", {"text/html; charset=utf-8", true}},
      {".js", {"text/javascript; charset=utf-8", true}},
      {".mjs", {"text/javascript; charset=utf-8", true}},
      {".css", {"text/css; charset=utf-8", true}},
      {".txt", {"text/plain; charset=utf-8", true}},
      {".md", {"text/markdown; charset=utf-8", true}},
      {".csv", {"text/csv; charset=utf-8", true}},
      {".json", {"application/json", true}},
      {".map", {"application/json", true}},
      {".tmj", {"application/json", true}},
      {".tsj", {"application/json", true}},
      {".webmanifest", {"application/manifest+json", true}},
      {".xml", {"application/xml", true}},
      {".tmx", {"application/xml", true}},
      {".wasm", {"application/wasm", true}},
      {".svg", {"image/svg+xml", true}},
      {".ico", {"image/x-icon", true}},
      {".bmp", {"image/bmp", true}},
      {".png", {"image/png"}},
      {".jpg", {"image/jpeg"}},
      {".jpeg", {"image/jpeg"}},
      {".gif", {"image/gif"}},
      {".webp", {"image/webp"}},
      {".avif", {"image/avif"}},
      {".ogg", {"audio/ogg"}},
      {".oga", {"audio/ogg"}},
      {".opus", {"audio/ogg"}},
      {".mp3", {"audio/mpeg"}},
      {".m4a", {"audio/mp4"}},
      {".aac", {"audio/aac"}},
      {".wav", {"audio/wav"}},
      {".flac", {"audio/flac"}},
      {".mp4", {"video/mp4"}},
      {".webm", {"video/webm"}},
      {".ogv", {"video/ogg"}},
      {".ttf", {"font/ttf", true}},
      {".otf", {"font/otf", true}},
      {".woff", {"font/woff"}},
      {".woff2", {"font/woff2"}},
      {".pdf", {"application/pdf"}},
      {".zip", {"application/zip"}},
      {".gz", {"application/gzip"}},
  };
  const auto found = types.find(content::lower_case(file.extension().string()));
  return found == types.end() ? MediaType{"application/octet-stream"} : found->second;
}

}  // namespace tilewire::host::web
