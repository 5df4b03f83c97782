// Plays the game's sounds, from where they happen on the screen.
import type { MatchView, Rect, SoundFile, Vec2 } from "@tilewire/client";

import { sameBytes } from "./same-bytes.js";

const maxVoices = 16;
/** The same sound is not started twice within this many seconds, since together they would only be louder. */
const minRepeatTime = 0.04;
/** In seconds. */
const fadeTime = 0.4;
const volume = 0.6;

/** The page's one audio context. A browser lets it start only after a click, a tap or a key. */
let context: AudioContext | undefined;
let decoder: OfflineAudioContext | undefined;

export function startAudioAtFirstGesture(): void {
  for (const type of ["pointerup", "pointerdown", "keydown"]) {
    window.addEventListener(type, () => {
      context ??= new AudioContext();
      if (context.state !== "running") void context.resume();
    });
  }
}

interface Clip {
  bytes: Uint8Array;
  /** It is missing until the sound has been decoded, or if the browser cannot decode it. */
  buffer?: AudioBuffer;
}

function decode({ name, bytes }: SoundFile): Clip {
  const clip: Clip = { bytes };
  (decoder ??= new OfflineAudioContext(1, 1, 48000)).decodeAudioData(bytes.slice().buffer).then(
    (buffer) => (clip.buffer = buffer),
    () => {
      console.warn("This browser cannot decode the sound", name);
    },
  );
  return clip;
}

export class Sounds {
  readonly #clips: Clip[];
  readonly #lastStarts: number[] = [];
  /** What is playing, with its volume. */
  readonly #voices = new Map<AudioBufferSourceNode, GainNode>();

  /** A sound that `previous` has too is not decoded again. */
  constructor(
    private readonly view: MatchView,
    previous?: Sounds,
  ) {
    const known = previous ? previous.#clips : [];
    this.#clips = view.art.sounds.map(
      (file) => known.find(({ bytes }) => sameBytes(bytes, file.bytes)) ?? decode(file),
    );
  }

  /** Fades out what is playing. */
  stop(): void {
    const now = context?.currentTime ?? 0;
    for (const [voice, { gain }] of this.#voices) {
      gain.setValueAtTime(gain.value, now).linearRampToValueAtTime(0, now + fadeTime);
      voice.stop(now + fadeTime);
    }
  }

  /** Plays the sounds of this frame's events. `visible` is the part of the map on the screen. */
  play(visible: Rect): void {
    for (const event of this.view.events)
      if (event.type === "sound") this.#start(event.sound, event.position, visible);
  }

  #start(sound: number, position: Vec2 | null, visible: Rect): void {
    const buffer = this.#clips[sound]?.buffer;
    if (!buffer || context?.state !== "running" || this.#voices.size >= maxVoices) return;
    if (context.currentTime - (this.#lastStarts[sound] ?? -Infinity) < minRepeatTime) return;

    // In halves of the screen from its centre. A sound fades beyond the screen's edge, and is gone a screen away.
    const x = position ? (2 * (position.x - visible.x)) / visible.width - 1 : 0;
    const y = position ? (2 * (position.y - visible.y)) / visible.height - 1 : 0;
    const gain = volume * Math.min(1, (3 - Math.hypot(x, y)) / 2.5);
    if (gain <= 0) return;

    const voice = new AudioBufferSourceNode(context, { buffer });
    const loudness = new GainNode(context, { gain });
    voice
      .connect(new StereoPannerNode(context, { pan: 0.6 * Math.max(-1, Math.min(1, x)) }))
      .connect(loudness)
      .connect(context.destination);
    voice.addEventListener("ended", () => this.#voices.delete(voice));
    voice.start();
    this.#voices.set(voice, loudness);
    this.#lastStarts[sound] = context.currentTime;
  }
}
