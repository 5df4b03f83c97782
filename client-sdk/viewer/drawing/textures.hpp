// The map's pictures as textures.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "drawing/canvas.hpp"
#include "tilewire/art.hpp"

namespace tilewire::viewer {

/// Each picture is cut out and flipped once, into a texture of its own. Its neighbours in the sheet then
/// cannot bleed into it at any zoom, and a sheet may be larger than the graphics card allows.
class Textures {
 public:
  explicit Textures(std::span<const ImageFile> images);

  /// Null if its image could not be decoded. It is valid until the next call.
  SDL_Texture* find(Canvas& canvas, const Picture& picture);

 private:
  using Key = std::tuple<std::size_t, int, int, int, int, Flips>;

  std::vector<SdlPtr<SDL_Surface>> images_;
  std::map<Key, SdlPtr<SDL_Texture>> textures_;
  std::int64_t texture_pixels_ = 0;
};

}  // namespace tilewire::viewer
