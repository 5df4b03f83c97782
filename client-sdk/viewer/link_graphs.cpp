#include "link_graphs.hpp"

#include <fmt/core.h>

#include "hud.hpp"

namespace tilewire::viewer {
namespace {

constexpr Seconds sample_time{0.1};
constexpr std::size_t max_samples = 100;
// In pixels.
constexpr float bar_width = 2;
constexpr float graph_height = 26;
constexpr float graph_margin = 8;
constexpr float graph_label_height = Canvas::line_height + 2;

struct Graph {
  const char* name;
  const char* unit;
  int decimals;
  /// The maximum of the vertical axis, unless a sample is higher.
  float default_max;
  Colour colour;
};
constexpr std::array<Graph, 5> graphs{{{"round trip", "ms", 0, 200, green},
                                       {"jitter", "ms", 0, 50, cyan},
                                       {"loss in", "%", 1, 10, red},
                                       {"down", "kB/s", 1, 10, blue},
                                       {"correction", "tiles", 3, 0.25F, pink}}};

float milliseconds(Seconds time) { return static_cast<float>(time.count() * 1000); }

}  // namespace

void LinkGraphs::update(const Client& client, Seconds elapsed) {
  for (const float correction : client.corrections())
    worst_correction_ = std::max(worst_correction_, correction);
  since_sample_ += elapsed;
  if (since_sample_ < sample_time) return;
  const LinkStats stats = client.stats();
  samples_.push_back({milliseconds(stats.round_trip), milliseconds(stats.jitter), float(stats.loss_in * 100),
                      float(stats.bytes_in - last_.bytes_in) / milliseconds(since_sample_),
                      worst_correction_});
  if (samples_.size() > max_samples) samples_.pop_front();
  last_ = stats;
  since_sample_ = {};
  worst_correction_ = 0;
}

void LinkGraphs::draw(Canvas& canvas) const {
  if (samples_.empty()) return;
  constexpr float width = bar_width * max_samples;
  const Rect screen = map_screen(canvas);
  Vec2 pen{screen.right() - width - graph_margin, screen.y + graph_margin};
  const float height =
      graphs.size() * (graph_label_height + graph_height) + 2 * graph_label_height + 2 * graph_margin;
  canvas.fill({pen.x - graph_margin, screen.y, width + 2 * graph_margin, height}, panel);
  canvas.text(
      pen, fmt::format("{}  lead {:.0f}  delay {:.0f} ms", last_.transport == Transport::udp ? "UDP" : "TCP",
                       milliseconds(last_.lead), milliseconds(last_.delay)));
  pen.y += graph_label_height;
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    const Graph& graph = graphs[i];
    canvas.text(pen, fmt::format("{} {:.{}f} {}", graph.name, samples_.back()[i], graph.decimals, graph.unit),
                {graph.colour});
    pen.y += graph_label_height + graph_height;
    canvas.fill({pen.x, pen.y - graph_height, width, graph_height}, grey.faded(0.15F));
    float top = graph.default_max;
    for (const Sample& sample : samples_) top = std::max(top, sample[i]);
    float x = pen.x + width - bar_width * static_cast<float>(samples_.size());
    for (const Sample& sample : samples_) {
      const float bar = graph_height * sample[i] / top;
      canvas.fill({x, pen.y - bar, bar_width, bar}, graph.colour);
      x += bar_width;
    }
  }
  canvas.text(pen + Vec2{0, graph_margin / 2}, "shape as drawn", {green});
  canvas.text(pen + Vec2{width, graph_margin / 2}, "on the server", {pink, Align::right});
}

}  // namespace tilewire::viewer
