// A turning picture with its two-dimensional spectrum, or the microphone with its spectrogram.

import { canvas, element, messageOf, report } from "./page.js";

const SIDE = 384;
const SOUND_POINTS = 2048;

const contextOf = (/** @type {string} */ id) =>
  /** @type {CanvasRenderingContext2D} */ (canvas(id).getContext("2d", { willReadFrequently: true }));

const hann = (/** @type {number} */ length) =>
  Float32Array.from({ length }, (_, i) => Math.sin((Math.PI * i) / length) ** 2);

/**
 * From black through violet and orange to white, for a level from 0 to 1.
 * @type {(pixels: Uint8ClampedArray, at: number, level: number) => void}
 */
function shade(pixels, at, level) {
  pixels[at] = 420 * level - 20;
  pixels[at + 1] = 480 * level - 200;
  pixels[at + 2] = Math.max(140 - 450 * Math.abs(level - 0.31), 900 * level - 660);
  pixels[at + 3] = 255;
}

/** @type {(bins: Float32Array, bin: number) => number} */
const decibels = (bins, bin) => 10 * Math.log10(bins[2 * bin] ** 2 + bins[2 * bin + 1] ** 2 + 1e-30);

/** @type {(context: CanvasRenderingContext2D, picture: ImageBitmap | null, seconds: number) => void} */
function drawPicture(context, picture, seconds) {
  context.resetTransform();
  context.fillStyle = "black";
  context.fillRect(0, 0, SIDE, SIDE);
  context.translate(SIDE / 2, SIDE / 2);
  context.rotate(seconds / 8);
  if (picture) {
    const zoom = (Math.SQRT2 * SIDE) / Math.min(picture.width, picture.height);
    context.scale(zoom, zoom);
    context.drawImage(picture, -picture.width / 2, -picture.height / 2);
    return;
  }
  context.fillStyle = "#ffc46b";
  context.fill(new Path2D("M-90 -60 L10 25 L-110 70 Z"));
  context.fillStyle = "#8fc7ff";
  context.fill(new Path2D("M40 -20 a22 22 0 1 0 0 -0.01"));
}

/** @param {import("./page.js").Cpu} cpu */
function pictureViewer(cpu) {
  const plan = cpu.plan({ shape: [SIDE, SIDE], kind: "real" });
  const [signal, bins] = [cpu.allocate(plan.signalLength), cpu.allocate(plan.spectrumLength)];
  const [left, right, taper] = [contextOf("signal"), contextOf("spectrum"), hann(SIDE)];
  return (/** @type {ImageBitmap | null} */ picture, /** @type {number} */ seconds) => {
    drawPicture(left, picture, seconds);
    const image = left.getImageData(0, 0, SIDE, SIDE);
    const { data } = image;
    for (let i = 0; i < signal.length; ++i) {
      const brightness = 0.2126 * data[4 * i] + 0.7152 * data[4 * i + 1] + 0.0722 * data[4 * i + 2];
      signal[i] = brightness * taper[i % SIDE] * taper[Math.floor(i / SIDE)];
    }
    plan.forward(signal, bins);
    const top = decibels(bins, 0);
    for (let i = 0; i < signal.length; ++i) {
      // The half that a real transform leaves out mirrors the other.
      const [x, y] = [(i % SIDE) - SIDE / 2, Math.floor(i / SIDE) - SIDE / 2];
      const bin = (((x < 0 ? -y : y) + SIDE) % SIDE) * plan.spectrumShape[1] + Math.abs(x);
      shade(data, 4 * i, 1 + (decibels(bins, bin) - top) / 80);
    }
    right.putImageData(image, 0, 0);
  };
}

/** @param {import("./page.js").Cpu} cpu */
function soundViewer(cpu) {
  const plan = cpu.plan({ shape: [SOUND_POINTS], kind: "real", norm: "forward" });
  const [signal, bins] = [cpu.allocate(plan.signalLength), cpu.allocate(plan.spectrumLength)];
  const [left, right, taper] = [contextOf("signal"), contextOf("spectrum"), hann(SOUND_POINTS)];
  const column = right.createImageData(1, SIDE);
  return (/** @type {AnalyserNode} */ microphone) => {
    microphone.getFloatTimeDomainData(signal);
    left.resetTransform();
    left.clearRect(0, 0, SIDE, SIDE);
    left.strokeStyle = "#8fc7ff";
    left.beginPath();
    signal.forEach((sample, i) => left.lineTo((i * SIDE) / SOUND_POINTS, (SIDE / 2) * (1 - sample)));
    left.stroke();
    taper.forEach((weight, i) => (signal[i] *= weight));
    plan.forward(signal, bins);
    for (let bin = 0; bin < SIDE; ++bin) shade(column.data, 4 * (SIDE - 1 - bin), (decibels(bins, bin) + 110) / 90);
    right.drawImage(right.canvas, -1, 0);
    right.putImageData(column, SIDE - 1, 0);
  };
}

/** @type {(signal: string, spectrum: string) => void} */
function caption(signal, spectrum) {
  element("signal-caption").textContent = signal;
  element("spectrum-caption").textContent = spectrum;
}

/**
 * Returns the function that draws a frame.
 * @param {import("./page.js").Cpu} cpu
 */
export function startSpectrum(cpu) {
  const [showPicture, showSound] = [pictureViewer(cpu), soundViewer(cpu)];
  /** @type {ImageBitmap | null} */
  let picture = null;
  /** @type {{analyser: AnalyserNode, stop: () => void} | null} */
  let microphone = null;
  let name = "A sample";

  const showPictures = () => {
    if (microphone) microphone.stop();
    microphone = null;
    element("microphone").textContent = "Listen to the microphone";
    caption(`${name}, turning`, "Its spectrum over 80 dB, with zero frequency in the middle");
  };
  const listen = async () => {
    const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
    const audio = new AudioContext();
    const analyser = new AnalyserNode(audio, { fftSize: SOUND_POINTS });
    audio.createMediaStreamSource(stream).connect(analyser);
    const stop = () => {
      for (const track of stream.getTracks()) track.stop();
      audio.close();
    };
    microphone = { analyser, stop };
    contextOf("spectrum").fillRect(0, 0, SIDE, SIDE);
    element("microphone").textContent = "Stop listening";
    const highest = (SIDE * audio.sampleRate) / SOUND_POINTS;
    caption("The microphone", `Its spectrum from 0 to ${(highest / 1000).toFixed(1)} kHz`);
  };

  const chooser = /** @type {HTMLInputElement} */ (element("chooser"));
  chooser.addEventListener("change", async () => {
    const file = chooser.files && chooser.files[0];
    if (!file) return;
    try {
      [picture, name] = [await createImageBitmap(file), file.name];
      showPictures();
      report("");
    } catch (error) {
      report(`Cannot show ${file.name}: ${messageOf(error)}`);
    }
  });
  element("microphone").addEventListener("click", () =>
    microphone ? showPictures() : listen().catch((error) => report(`Cannot listen: ${messageOf(error)}`)));
  showPictures();
  return (/** @type {number} */ seconds) =>
    (microphone ? showSound(microphone.analyser) : showPicture(picture, seconds));
}
