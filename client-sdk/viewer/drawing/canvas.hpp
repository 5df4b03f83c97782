// The window, and drawing on it in pixels.
#pragma once

#include <SDL.h>

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "drawing/colours.hpp"

struct ImFontAtlas;

namespace tilewire::viewer {

struct SdlRelease {
  void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
  void operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
  void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
  void operator()(SDL_Surface* surface) const { SDL_FreeSurface(surface); }
  void operator()(SDL_GameController* pad) const { SDL_GameControllerClose(pad); }
};
template <class Object>
using SdlPtr = std::unique_ptr<Object, SdlRelease>;

enum class Align : std::uint8_t { left, centre, right };

struct TextStyle {
  Colour colour = white;
  Align align = Align::left;
  float size = 1;  ///< A whole number keeps the letters sharp.
};

class Canvas {
 public:
  /// The size of a character at text size 1. The font is monospaced.
  static constexpr float letter_width = 7;
  static constexpr float line_height = 13;

  /// Throws if SDL cannot open a window.
  Canvas(int width, int height);
  ~Canvas();

  /// Whether the window is off-screen, as it is when there is no display.
  bool offscreen() const;
  Vec2 size() const;
  void clear(Colour colour);
  void fill(const Rect& area, Colour colour);
  void fill(std::span<const Vec2> convex, Colour colour);
  void line(Vec2 from, Vec2 to, Colour colour, float width = 1);
  void outline(std::span<const Vec2> points, Colour colour);
  /// `at` is on the text's top edge. Letters outside Latin-1 come out as a question mark.
  void text(Vec2 at, std::string_view utf8, const TextStyle& style = {});
  /// Returns null if the surface is too large for the graphics card.
  SdlPtr<SDL_Texture> upload(SDL_Surface& surface);
  void draw(SDL_Texture& texture, const Rect& area, float angle, float opacity);
  /// Writes what has been drawn since `present` as a PNG. Throws an `Error` if it cannot.
  void save(const std::string& file);
  void present();

 private:
  struct Library {
    Library();
    ~Library() { SDL_Quit(); }
  };

  void use(Colour colour);

  Library library_;
  SdlPtr<SDL_Window> window_;
  SdlPtr<SDL_Renderer> renderer_;
  std::unique_ptr<ImFontAtlas> font_;
  SdlPtr<SDL_Texture> letters_;
};

}  // namespace tilewire::viewer
