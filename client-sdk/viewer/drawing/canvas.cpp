#include "drawing/canvas.hpp"

#include <SDL_image.h>
#include <imgui.h>

#include <vector>

namespace tilewire::viewer {
namespace {

constexpr int min_window_side = 240;
/// A limit on coordinates that is far outside any window, but cannot overflow an int.
constexpr float max_pixel = 1e6F;

template <class Object>
SdlPtr<Object> checked(Object* object, const std::string& what) {
  if (object == nullptr) throw std::runtime_error("cannot make " + what + ": " + SDL_GetError());
  return SdlPtr<Object>(object);
}

int pixel(float value) {
  return static_cast<int>(std::floor(std::clamp(value, -max_pixel, max_pixel) + 0.5F));
}

/// Each edge is rounded on its own, so that neighbouring tiles leave no seam.
SDL_Rect snapped(const Rect& area) {
  return {pixel(area.x), pixel(area.y), pixel(area.right()) - pixel(area.x),
          pixel(area.bottom()) - pixel(area.y)};
}

Uint8 alpha(float opacity) { return static_cast<Uint8>(std::clamp(opacity, 0.0F, 1.0F) * 255); }

SDL_Color to_sdl(Colour colour) {
  return {Uint8(colour.rgb >> 16), Uint8(colour.rgb >> 8), Uint8(colour.rgb), alpha(colour.opacity)};
}

std::vector<ImWchar> latin_letters(std::string_view utf8) {
  std::vector<ImWchar> letters;
  for (std::size_t i = 0; i < utf8.size(); ++i) {
    const auto byte = static_cast<std::uint8_t>(utf8[i]);
    if (byte < 0x80) {
      letters.push_back(byte);
    } else if ((byte == 0xC2 || byte == 0xC3) && i + 1 < utf8.size()) {
      letters.push_back(static_cast<ImWchar>((byte & 3) << 6 | (utf8[i + 1] & 0x3F)));
    } else if (byte >= 0xC0) {
      letters.push_back('?');
    }
  }
  return letters;
}

bool is_absolute_path(const char* path) { return path != nullptr && *path == '/'; }

/// When SDL probes for Wayland and the environment does not say where its socket is, libwayland prints an
/// error. SDL is then told to try only its other drivers. The user's own SDL_VIDEODRIVER overrides this.
void skip_absent_wayland() {
  if (is_absolute_path(SDL_getenv("XDG_RUNTIME_DIR")) || is_absolute_path(SDL_getenv("WAYLAND_DISPLAY")) ||
      SDL_getenv("WAYLAND_SOCKET") != nullptr) {
    return;
  }
  std::string drivers;
  for (int i = 0; i < SDL_GetNumVideoDrivers(); ++i) {
    const std::string name = SDL_GetVideoDriver(i);
    if (name != "wayland") drivers += (drivers.empty() ? "" : ",") + name;
  }
  SDL_SetHint(SDL_HINT_VIDEODRIVER, drivers.c_str());
}

}  // namespace

Canvas::Library::Library() {
  skip_absent_wayland();
  if (SDL_Init(SDL_INIT_VIDEO) != 0)
    throw std::runtime_error(std::string("cannot open a display: ") + SDL_GetError());
  // The keyboard still works where this fails.
  SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

Canvas::Canvas(int width, int height) : font_(std::make_unique<ImFontAtlas>()) {
  // With no screen there is nothing for OpenGL to speed up.
  if (offscreen()) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  window_ = checked(SDL_CreateWindow("Tilewire", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                                     height, SDL_WINDOW_RESIZABLE),
                    "a window");
  SDL_SetWindowMinimumSize(window_.get(), min_window_side, min_window_side);
  const Uint32 flags = offscreen() ? SDL_RENDERER_SOFTWARE : SDL_RENDERER_PRESENTVSYNC;
  renderer_ = checked(SDL_CreateRenderer(window_.get(), -1, flags), "a renderer");
  SDL_SetRenderDrawBlendMode(renderer_.get(), SDL_BLENDMODE_BLEND);
  // Otherwise an input method would offer accented letters when a key is held down.
  SDL_StopTextInput();

  // Dear ImGui embeds a font in its code, so the viewer needs no font file.
  unsigned char* pixels = nullptr;
  int columns = 0;
  int rows = 0;
  font_->GetTexDataAsRGBA32(&pixels, &columns, &rows);
  const auto sheet = checked(
      SDL_CreateRGBSurfaceWithFormatFrom(pixels, columns, rows, 32, 4 * columns, SDL_PIXELFORMAT_RGBA32),
      "the font");
  letters_ = checked(upload(*sheet).release(), "the font");
}

Canvas::~Canvas() = default;

bool Canvas::offscreen() const {
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  return driver == "dummy" || driver == "offscreen";
}

Vec2 Canvas::size() const {
  int width = 0;
  int height = 0;
  SDL_GetRendererOutputSize(renderer_.get(), &width, &height);
  return {static_cast<float>(width), static_cast<float>(height)};
}

void Canvas::use(Colour colour) {
  const auto [r, g, b, a] = to_sdl(colour);
  SDL_SetRenderDrawColor(renderer_.get(), r, g, b, a);
}

void Canvas::clear(Colour colour) {
  use(colour);
  SDL_RenderClear(renderer_.get());
}

void Canvas::fill(const Rect& area, Colour colour) {
  const SDL_Rect pixels = snapped(area);
  if (pixels.w <= 0 || pixels.h <= 0) return;
  use(colour);
  SDL_RenderFillRect(renderer_.get(), &pixels);
}

void Canvas::fill(std::span<const Vec2> convex, Colour colour) {
  std::vector<SDL_Vertex> fan;
  for (std::size_t i = 2; i < convex.size(); ++i) {
    for (const Vec2 point : {convex[0], convex[i - 1], convex[i]})
      fan.push_back({{std::round(point.x), std::round(point.y)}, to_sdl(colour), {}});
  }
  SDL_RenderGeometry(renderer_.get(), nullptr, fan.data(), static_cast<int>(fan.size()), nullptr, 0);
}

void Canvas::line(Vec2 from, Vec2 to, Colour colour, float width) {
  if (width > 1) {
    const Vec2 side = unit({from.y - to.y, to.x - from.x}) * (width / 2);
    fill(std::array{from + side, to + side, to - side, from - side}, colour);
    return;
  }
  const SDL_Rect window = snapped({0, 0, size().x, size().y});
  SDL_Point a{pixel(from.x), pixel(from.y)};
  SDL_Point b{pixel(to.x), pixel(to.y)};
  if (SDL_IntersectRectAndLine(&window, &a.x, &a.y, &b.x, &b.y) == SDL_FALSE) return;
  use(colour);
  SDL_RenderDrawLine(renderer_.get(), a.x, a.y, b.x, b.y);
}

void Canvas::outline(std::span<const Vec2> points, Colour colour) {
  for (std::size_t i = 0; i < points.size(); ++i) line(points[i], points[(i + 1) % points.size()], colour);
}

void Canvas::text(Vec2 at, std::string_view utf8, const TextStyle& style) {
  const std::vector<ImWchar> letters = latin_letters(utf8);
  const float width = static_cast<float>(letters.size()) * letter_width * style.size;
  at.x -= style.align == Align::left ? 0 : style.align == Align::right ? width : width / 2;
  const auto columns = static_cast<float>(font_->TexWidth);
  const auto rows = static_cast<float>(font_->TexHeight);
  const auto write = [&](Vec2 pen, Colour colour) {
    const auto [r, g, b, a] = to_sdl(colour);
    SDL_SetTextureColorMod(letters_.get(), r, g, b);
    SDL_SetTextureAlphaMod(letters_.get(), a);
    for (const ImWchar letter : letters) {
      const ImFontGlyph& glyph = *font_->Fonts[0]->FindGlyph(letter);
      const Vec2 size{glyph.X1 - glyph.X0, glyph.Y1 - glyph.Y0};
      const SDL_Rect source = snapped({glyph.U0 * columns, glyph.V0 * rows, size.x, size.y});
      const SDL_Rect target = snapped({pen.x + glyph.X0 * style.size, pen.y + glyph.Y0 * style.size,
                                       size.x * style.size, size.y * style.size});
      if (glyph.Visible != 0) SDL_RenderCopy(renderer_.get(), letters_.get(), &source, &target);
      pen.x += letter_width * style.size;
    }
  };
  at = {std::round(at.x), std::round(at.y)};
  write(at + Vec2{1, 1}, dark_background.faded(style.colour.opacity));
  write(at, style.colour);
}

SdlPtr<SDL_Texture> Canvas::upload(SDL_Surface& surface) {
  return SdlPtr<SDL_Texture>(SDL_CreateTextureFromSurface(renderer_.get(), &surface));
}

void Canvas::draw(SDL_Texture& texture, const Rect& area, float angle, float opacity) {
  const SDL_Rect target = snapped(area);
  SDL_SetTextureAlphaMod(&texture, alpha(opacity));
  SDL_RenderCopyEx(renderer_.get(), &texture, nullptr, &target, angle, nullptr, SDL_FLIP_NONE);
}

void Canvas::save(const std::string& file) {
  const auto shot =
      checked(SDL_CreateRGBSurfaceWithFormat(0, pixel(size().x), pixel(size().y), 24, SDL_PIXELFORMAT_RGB24),
              "a picture");
  if (SDL_RenderReadPixels(renderer_.get(), nullptr, SDL_PIXELFORMAT_RGB24, shot->pixels, shot->pitch) != 0 ||
      IMG_SavePNG(shot.get(), file.c_str()) != 0)
    throw Error(file + ": cannot write the screenshot: " + SDL_GetError());
}

void Canvas::present() { SDL_RenderPresent(renderer_.get()); }

}  // namespace tilewire::viewer
