// Synthesises the sounds of the shipped games and the racing template.
// Run it from the top of the checkout: node scripts/make_sounds.js
// They are 8-bit WAV files, which are small and which every browser decodes.
import { mkdirSync, writeFileSync } from "node:fs";

const sampleRate = 16000;
const headerBytes = 44;
/** In seconds. Without a ramp, each end of a voice would click. */
const ramp = 0.004;

/**
 * One part of a sound. Times are in seconds.
 * @typedef {object} Voice
 * @property {keyof typeof waves} wave
 * @property {number} from The pitch at the start, in hertz. For noise it is the cutoff of a low-pass filter.
 * @property {number} [to] The pitch at the end.
 * @property {number} length
 * @property {number} [start]
 * @property {number} [volume]
 * @property {number} [decay] The higher, the sooner it fades.
 */

/** Each makes a function from a pitch to the next sample. */
const waves = {
  sine: () => oscillator([1]),
  bell: () => oscillator([1, 0.35, 0.1, 0.12]),
  reed: () => oscillator([1, 0.1, 0.33, 0.05, 0.2, 0, 0.1]),
  noise,
};

/** @param {number[]} harmonics */
function oscillator(harmonics) {
  let phase = 0;
  return (/** @type {number} */ pitch) => {
    phase += (2 * Math.PI * pitch) / sampleRate;
    const audible = harmonics.slice(0, Math.floor(sampleRate / 2 / pitch));
    return audible.reduce((sum, strength, i) => sum + strength * Math.sin((i + 1) * phase), 0);
  };
}

function noise() {
  let [seed, once, twice] = [1, 0, 0];
  return (/** @type {number} */ cutoff) => {
    seed = (seed * 48271) % 0x7fffffff;
    const share = 1 - Math.exp((-2 * Math.PI * cutoff) / sampleRate);
    once += (seed / 0x40000000 - 1 - once) * share;
    twice += (once - twice) * share;
    // Filtering takes away loudness, and this gives it back.
    return (1.5 * twice) / Math.sqrt(share);
  };
}

/**
 * Mixes voices, with the loudest sample at `peak`.
 * @param {number} peak
 * @param {Voice[]} voices
 */
function mix(peak, voices) {
  const seconds = Math.max(...voices.map(({ start = 0, length }) => start + length));
  const samples = new Float64Array(2 * Math.ceil((seconds * sampleRate) / 2));
  for (const { wave, from, to = from, length, start = 0, volume = 1, decay = 2 } of voices) {
    const next = waves[wave]();
    for (let i = 0; i < length * sampleRate; i++) {
      const [time, at] = [i / sampleRate, Math.round(start * sampleRate) + i];
      const envelope = Math.min(1, time / ramp, (length - time) / ramp) * (1 - time / length) ** decay;
      samples[at] = (samples[at] ?? 0) + volume * envelope * next(from * (to / from) ** (time / length));
    }
  }
  const loudest = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return samples.map((sample) => (peak * sample) / loudest);
}

/** @param {Float64Array} samples */
function wavFile(samples) {
  const file = Buffer.alloc(headerBytes + samples.length);
  file.write("RIFF....WAVEfmt ");
  file.writeUInt32LE(file.length - 8, 4);
  file.writeUInt32LE(16, 16); // The length of the format.
  file.writeUInt16LE(1, 20); // PCM.
  file.writeUInt16LE(1, 22); // Channels.
  file.writeUInt32LE(sampleRate, 24);
  file.writeUInt32LE(sampleRate, 28); // Bytes a second.
  file.writeUInt16LE(1, 32); // Bytes a sample.
  file.writeUInt16LE(8, 34); // Bits a sample.
  file.write("data", 36);
  file.writeUInt32LE(samples.length, 40);
  samples.forEach((sample, i) => (file[headerBytes + i] = Math.round(128 + 127 * sample)));
  return file;
}

/**
 * Notes that start `step` seconds apart. Each is given in semitones above the C of 523 Hz.
 * @param {number[]} notes
 * @param {number} step
 * @param {Omit<Voice, "from">} voice
 */
function tune(notes, step, voice) {
  const { start = 0 } = voice;
  return notes.map((note, i) => ({ ...voice, from: 523.25 * 2 ** (note / 12), start: start + i * step }));
}

// The sounds that play most often are the quietest.
const games = {
  "maps/tanks": {
    shot: mix(0.45, [
      { wave: "noise", from: 3500, to: 300, length: 0.2, decay: 3 },
      { wave: "bell", from: 260, to: 70, length: 0.14, volume: 0.9 },
    ]),
    impact: mix(0.3, [
      { wave: "noise", from: 1800, to: 500, length: 0.09 },
      { wave: "noise", from: 2600, to: 900, length: 0.08, start: 0.05, volume: 0.35 },
    ]),
    hit: mix(0.6, [
      { wave: "noise", from: 5000, to: 1500, length: 0.05 },
      ...[410, 697, 1130, 1810].map((from) => ({ ...ring(from), volume: 0.45 })),
    ]),
    boom: mix(0.95, [
      { wave: "noise", from: 2400, to: 70, length: 0.8, decay: 2.2 },
      { wave: "noise", from: 1200, to: 150, length: 0.35, start: 0.11, volume: 0.5 },
      { wave: "bell", from: 130, to: 35, length: 0.5, volume: 0.9 },
    ]),
    alarm: mix(0.45, tune([7, 1, 7, 1], 0.12, { wave: "reed", length: 0.115, decay: 0.4 })),
  },
  "maps/flags": {
    throw: mix(0.3, [
      { wave: "noise", from: 700, to: 3500, length: 0.11, volume: 0.5, decay: 1 },
      { wave: "sine", from: 380, to: 900, length: 0.09, decay: 1 },
    ]),
    hit: mix(0.6, [
      { wave: "noise", from: 2500, to: 600, length: 0.05, volume: 0.7 },
      { wave: "reed", from: 440, to: 130, length: 0.16 },
    ]),
    take: mix(0.55, tune([2, 7, 14], 0.07, { wave: "bell", length: 0.24 })),
    capture: mix(0.75, [
      ...tune([0, 4, 7], 0.09, { wave: "reed", length: 0.13, decay: 0.8 }),
      ...tune([0, 4, 7, 12], 0, { wave: "bell", length: 0.55, start: 0.29, volume: 0.55, decay: 1.5 }),
    ]),
  },
  "maps/dungeon": {
    sword: mix(0.25, [{ wave: "noise", from: 900, to: 5000, length: 0.13, decay: 1.2 }]),
    shotgun: mix(0.3, [
      { wave: "noise", from: 5000, to: 250, length: 0.28, decay: 3 },
      { wave: "bell", from: 170, to: 50, length: 0.15 },
    ]),
    spit: mix(0.15, [{ wave: "reed", from: 240, to: 620, length: 0.14 }]),
    squish: mix(0.35, [
      { wave: "noise", from: 1500, to: 300, length: 0.14 },
      { wave: "sine", from: 520, to: 110, length: 0.16 },
    ]),
    hurt: mix(0.45, [{ wave: "reed", from: 330, to: 140, length: 0.15 }]),
    clang: mix(0.2, [930, 1480, 2210].map(ring)),
    fall: mix(0.6, tune([-5, -9, -12, -17], 0.12, { wave: "reed", length: 0.2 })),
    pickup: mix(0.4, tune([7, 12], 0.06, { wave: "bell", length: 0.16 })),
    key: mix(0.55, tune([7, 11, 14, 19], 0.07, { wave: "bell", length: 0.3 })),
    door: mix(0.6, [
      { wave: "noise", from: 250, to: 600, length: 0.45, decay: 0.6 },
      { wave: "bell", from: 110, to: 50, length: 0.25, start: 0.38, volume: 1.5 },
    ]),
    roar: mix(0.85, [
      { wave: "reed", from: 120, to: 55, length: 0.9, decay: 0.8 },
      { wave: "reed", from: 131, to: 62, length: 0.9, decay: 0.8 },
      { wave: "noise", from: 1400, to: 200, length: 0.9, decay: 1 },
    ]),
    victory: mix(0.75, [
      ...tune([-5, 0, 4, 7, 4], 0.12, { wave: "reed", length: 0.15, decay: 0.8 }),
      ...tune([0, 7, 12, 16], 0, { wave: "bell", length: 0.8, start: 0.62, volume: 0.55, decay: 1.5 }),
    ]),
  },
  "templates/racing": {
    skid: mix(0.18, [
      { wave: "reed", from: 980, to: 900, length: 0.22, decay: 0.5 },
      { wave: "sine", from: 1310, to: 1370, length: 0.22, volume: 0.6, decay: 0.5 },
      { wave: "noise", from: 3000, length: 0.22, volume: 0.5, decay: 0.5 },
    ]),
    boost: mix(0.4, [
      { wave: "noise", from: 400, to: 4000, length: 0.3, decay: 0.8 },
      { wave: "reed", from: 140, to: 520, length: 0.3, volume: 0.7, decay: 0.8 },
    ]),
    crash: mix(0.6, [
      { wave: "noise", from: 3000, to: 300, length: 0.18, decay: 3 },
      { wave: "bell", from: 150, to: 55, length: 0.16 },
      { ...ring(620), volume: 0.25 },
    ]),
    lap: mix(0.55, tune([4, 7, 12], 0.08, { wave: "bell", length: 0.22 })),
  },
};

/**
 * One tone of struck metal.
 * @param {number} from
 * @returns {Voice}
 */
function ring(from) {
  return { wave: "sine", from, to: 0.97 * from, length: 0.24, decay: 3 };
}

for (const [game, sounds] of Object.entries(games)) {
  mkdirSync(`${game}/sounds`, { recursive: true });
  for (const [name, samples] of Object.entries(sounds))
    writeFileSync(`${game}/sounds/${name}.wav`, wavFile(samples));
}
