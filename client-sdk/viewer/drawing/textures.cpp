#include "drawing/textures.hpp"

#include <SDL_image.h>

#include <cstdio>

namespace tilewire::viewer {
namespace {

/// The limit for all images together, and separately for all textures. A small image file from a server can
/// declare any size.
constexpr std::int64_t max_pixels = std::int64_t{1} << 27;

SdlPtr<SDL_Surface> decode(std::string_view bytes) {
  const SdlPtr<SDL_Surface> image(
      IMG_Load_RW(SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size())), 1));
  return SdlPtr<SDL_Surface>(image ? SDL_ConvertSurfaceFormat(image.get(), SDL_PIXELFORMAT_ARGB8888, 0)
                                   : nullptr);
}

Uint32& pixel_at(SDL_Surface& surface, int x, int y) {
  return static_cast<Uint32*>(surface.pixels)[std::ptrdiff_t{y} * surface.pitch / 4 + x];
}

SdlPtr<SDL_Surface> cut_out(SDL_Surface& image, const SDL_Rect& source, Flips flips) {
  if (source.x + source.w > image.w || source.y + source.h > image.h) return nullptr;
  const int width = flips.diagonal ? source.h : source.w;
  const int height = flips.diagonal ? source.w : source.h;
  SdlPtr<SDL_Surface> part(SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888));
  if (!part) return nullptr;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      // Apply the flips in reverse order, to find the source pixel.
      SDL_Point from{flips.x ? width - 1 - x : x, flips.y ? height - 1 - y : y};
      if (flips.diagonal) std::swap(from.x, from.y);
      pixel_at(*part, x, y) = pixel_at(image, source.x + from.x, source.y + from.y);
    }
  }
  return part;
}

}  // namespace

Textures::Textures(std::span<const ImageFile> images) {
  std::int64_t room = max_pixels;
  for (const ImageFile& image : images) {
    const std::int64_t pixels = std::int64_t{image.width} * image.height;
    const bool fits = pixels > 0 && pixels <= room;
    if (images_.emplace_back(fits ? decode(image.bytes) : nullptr)) {
      room -= pixels;
    } else {
      std::fprintf(stderr, "tilewire-view: image %zu of the map is left out: %s\n", images_.size(),
                   fits ? SDL_GetError() : "it is damaged or too large");
    }
  }
}

SDL_Texture* Textures::find(Canvas& canvas, const Picture& picture) {
  const Rect& area = picture.source;
  const SDL_Rect source{int(area.x), int(area.y), int(area.width), int(area.height)};
  if (texture_pixels_ > max_pixels) {
    textures_.clear();
    texture_pixels_ = 0;
  }
  const auto [entry, is_new] =
      textures_.try_emplace({picture.image, source.x, source.y, source.w, source.h, picture.flips});
  if (is_new && images_[picture.image]) {
    if (const SdlPtr<SDL_Surface> part = cut_out(*images_[picture.image], source, picture.flips)) {
      entry->second = canvas.upload(*part);
      texture_pixels_ += std::int64_t{source.w} * source.h;
    }
  }
  return entry->second.get();
}

}  // namespace tilewire::viewer
