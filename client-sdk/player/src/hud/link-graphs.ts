// The makers' graphs of the last ten seconds of the connection.
import type { Client } from "@tilewire/client";

import { cssColour } from "../colours.js";
import { find, make, setShown, setText } from "../dom.js";
import { overlayColours } from "../scene/shape-overlay.js";

/** In milliseconds. */
const samplePeriod = 100;
const maxSamples = 100;

class Graph {
  readonly element = make("div");
  readonly #label = make("p");
  readonly #area = document.createElementNS("http://www.w3.org/2000/svg", "path");
  readonly #samples: number[] = [];

  /** `usualTop` is the top of the vertical axis, unless a sample is higher. */
  constructor(
    private readonly describe: (sample: number) => string,
    private readonly usualTop: number,
    colour: number,
  ) {
    const picture = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    picture.setAttribute("viewBox", `${-maxSamples} -1 ${maxSamples} 1`);
    picture.setAttribute("preserveAspectRatio", "none");
    picture.append(this.#area);
    this.element.append(this.#label, picture);
    this.element.style.color = cssColour(colour);
  }

  add(sample: number): void {
    if (this.#samples.push(sample) > maxSamples) this.#samples.shift();
  }

  draw(): void {
    const top = Math.max(this.usualTop, ...this.#samples);
    const steps = this.#samples.map((sample) => `V${-sample / top}h1`);
    this.#area.setAttribute("d", `M${-steps.length} 0${steps.join("")}V0Z`);
    setText(this.#label, this.describe(this.#samples.at(-1) ?? 0));
  }
}

function makeLegend(text: string, colour: number): HTMLElement {
  const legend = make("p", "", text);
  legend.style.color = cssColour(colour);
  return legend;
}

export class LinkGraphs {
  readonly #panel = find("link-graphs", HTMLElement);
  readonly #summary = make("p");
  readonly #graphs = {
    roundTrip: new Graph((sample) => `round trip ${sample.toFixed(0)} ms`, 200, 0x6fd672),
    jitter: new Graph((sample) => `jitter ${sample.toFixed(0)} ms`, 50, 0x5ee0dc),
    loss: new Graph((sample) => `loss in ${sample.toFixed(1)}%`, 10, 0xff9585),
    rate: new Graph((sample) => `down ${sample.toFixed(1)} kB/s`, 10, 0x62aeff),
    correction: new Graph((sample) => `correction ${sample.toFixed(3)} tiles`, 0.25, 0xff8fcb),
  };
  #sinceSample = 0;
  #lastBytesIn: number;
  #worstCorrection = 0;

  constructor(
    private readonly client: Client,
    signal: AbortSignal,
  ) {
    this.#lastBytesIn = client.stats.bytesIn;
    this.#panel.replaceChildren(
      this.#summary,
      ...Object.values(this.#graphs).map(({ element }) => element),
      makeLegend("□ shape as drawn", overlayColours.body),
      makeLegend("□ shape on the server", overlayColours.server),
      makeLegend("□ part", overlayColours.part),
      makeLegend("○ joint", overlayColours.joint),
    );
    signal.addEventListener("abort", () => {
      setShown(this.#panel, false);
    });
  }

  /** It takes samples while it is hidden too, so that it can show what has just happened. */
  update(shown: boolean, elapsed: number): void {
    const { stats, corrections } = this.client;
    setShown(this.#panel, shown);
    this.#worstCorrection = Math.max(this.#worstCorrection, ...corrections);
    this.#sinceSample += elapsed;
    if (this.#sinceSample < samplePeriod) return;

    this.#graphs.roundTrip.add(stats.roundTrip);
    this.#graphs.jitter.add(stats.jitter);
    this.#graphs.loss.add(100 * stats.lossIn);
    this.#graphs.rate.add((stats.bytesIn - this.#lastBytesIn) / this.#sinceSample);
    this.#graphs.correction.add(this.#worstCorrection);
    this.#lastBytesIn = stats.bytesIn;
    this.#sinceSample = this.#worstCorrection = 0;
    if (!shown) return;

    const path = stats.transport === "udp" ? "data channel" : "WebSocket";
    setText(this.#summary, `${path}\nlead ${stats.lead.toFixed(0)} ms, delay ${stats.delay.toFixed(0)} ms`);
    for (const graph of Object.values(this.#graphs)) graph.draw();
  }
}
