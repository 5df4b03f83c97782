// Draws the world: tiles, ropes, bodies, their labels, and shots.
#pragma once

#include <deque>
#include <tuple>

#include "camera.hpp"
#include "drawing/figures.hpp"
#include "drawing/textures.hpp"

namespace tilewire::viewer {

class Scene {
 public:
  /// The view must be ready. All three arguments must outlive the scene.
  Scene(Canvas& canvas, const Camera& camera, const MatchView& view);

  const Art& art() const { return art_; }
  /// Starts effects for the events of the view's last update, and advances the existing effects.
  void update(Seconds elapsed);
  void draw();
  /// Draws the debug overlay: collision shapes, surfaces, joints, contacts, and each body's position in the
  /// newest snapshot.
  void draw_overlay();

 private:
  /// A brief effect: a ray's trail or a swing's arc, and a burst where something was hit or removed.
  struct Flash {
    Vec2 at{};
    Figure trail{};
    float radius = 0;
    Seconds age{};
  };

  void show_ray(const RayShot& ray, Tick tick);
  void show_own_swing(const WeaponFired& fired);
  template <class Visit>
  void for_each_tile(std::size_t layer, Visit visit) const;
  std::vector<Vec2> on_screen(const Outline& part, Vec2 shift = {}) const;
  bool draw_picture(const std::optional<Picture>& picture, float opacity);
  void draw_shape(const std::vector<Outline>& shape, Colour colour);
  void draw_figure(const Figure& figure, Colour colour, float width);
  void draw_grid();
  void draw_ropes();
  void draw_layers(bool overhead);
  void draw_body(const BodyView& body);
  void draw_label(const BodyView& body);
  void draw_flash(const Flash& flash);
  void draw_surface(const Surface& surface, const Rect& area);

  Canvas& canvas_;
  const Camera& camera_;
  const MatchView& view_;
  Art art_;
  Textures textures_;
  std::deque<Flash> flashes_;
  /// The tick, shooter and weapon of the last swing, which is reported once for each body that it hits.
  std::tuple<Tick, BodyId, int> last_swing_;
};

}  // namespace tilewire::viewer
