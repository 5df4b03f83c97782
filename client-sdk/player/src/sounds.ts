// Plays the game's sounds, from where they happen on the screen.
import type { MatchView, Rect, Vec2 } from "@tilewire/client";

const maxVoices = 16;
/** The same sound is not started twice within this many seconds, since together they would only be louder. */
const minRepeatTime = 0.04;
const volume = 0.6;

/** The page's one audio context. A browser lets it start only after a click, a tap or a key. */
let context: AudioContext | undefined;

export function startAudioAtFirstGesture(): void {
  for (const type of ["pointerup", "pointerdown", "keydown"]) {
    window.addEventListener(type, () => {
      context ??= new AudioContext();
      if (context.state !== "running") void context.resume();
    });
  }
}

export class Sounds {
  /** A sound is missing until it has been decoded, or if the browser cannot decode it. */
  readonly #buffers: (AudioBuffer | undefined)[] = [];
  readonly #lastStarts: number[] = [];
  #voices = 0;

  constructor(private readonly view: MatchView) {
    if (view.art.sounds.length === 0) return;
    const decoder = new OfflineAudioContext(1, 1, 48000);
    view.art.sounds.forEach(({ name, bytes }, index) => {
      decoder.decodeAudioData(bytes.slice().buffer).then(
        (buffer) => (this.#buffers[index] = buffer),
        () => {
          console.warn("This browser cannot decode the sound", name);
        },
      );
    });
  }

  /** Plays the sounds of this frame's events. `visible` is the part of the map on the screen. */
  play(visible: Rect): void {
    for (const event of this.view.events)
      if (event.type === "sound") this.#start(event.sound, event.position, visible);
  }

  #start(sound: number, position: Vec2 | null, visible: Rect): void {
    const buffer = this.#buffers[sound];
    if (!buffer || context?.state !== "running" || this.#voices >= maxVoices) return;
    if (context.currentTime - (this.#lastStarts[sound] ?? -Infinity) < minRepeatTime) return;

    // In halves of the screen from its centre. A sound fades beyond the screen's edge, and is gone a screen away.
    const x = position ? (2 * (position.x - visible.x)) / visible.width - 1 : 0;
    const y = position ? (2 * (position.y - visible.y)) / visible.height - 1 : 0;
    const gain = volume * Math.min(1, (3 - Math.hypot(x, y)) / 2.5);
    if (gain <= 0) return;

    const voice = new AudioBufferSourceNode(context, { buffer });
    voice
      .connect(new StereoPannerNode(context, { pan: 0.6 * Math.max(-1, Math.min(1, x)) }))
      .connect(new GainNode(context, { gain }))
      .connect(context.destination);
    voice.addEventListener("ended", () => this.#voices--);
    voice.start();
    this.#voices++;
    this.#lastStarts[sound] = context.currentTime;
  }
}
