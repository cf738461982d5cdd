// The page beside a web export: it checks the test vector, and shows the spectrum of a picture. MIT licence.

import { checkTransform, createTransform, loadPlan } from "./argand.js";
import { Plane } from "./spectrum.js";

/** Black is this far below the strongest bin. */
const DECIBELS_SHOWN = 100;
/** Every browser has canvases of this side. */
const MAX_CANVAS_SIDE = 4096;

/** @typedef {import("./argand.js").Transform} Transform */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {unknown} error */
const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Sizes a canvas for the plane. A very wide or tall one is shown stretched.
 * @type {(id: string, plane: Plane) => CanvasRenderingContext2D}
 */
function canvasFor(id, { rows, columns, isTwoDimensional }) {
  const canvas = /** @type {HTMLCanvasElement} */ (element(id));
  canvas.width = Math.min(columns, MAX_CANVAS_SIDE);
  canvas.height = Math.min(rows, MAX_CANVAS_SIDE);
  canvas.style.aspectRatio = String(isTwoDimensional ? Math.min(Math.max(columns / rows, 0.5), 8) : 4 / 3);
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
}

/**
 * Draws the picture on white, cropped to keep its proportions, and gives its brightness at a place in the plane.
 * @type {(picture: ImageBitmap | HTMLCanvasElement, plane: Plane) => (row: number, column: number) => number}
 */
function showPicture(picture, plane) {
  const context = canvasFor("picture", plane);
  const { width, height } = context.canvas;
  const zoom = Math.min(picture.width / plane.columns, picture.height / plane.rows);
  const [across, down] = plane.isTwoDimensional
    ? [zoom * plane.columns, zoom * plane.rows]
    : [picture.width, picture.height];
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  const [left, top] = [(picture.width - across) / 2, (picture.height - down) / 2];
  context.drawImage(picture, left, top, across, down, 0, 0, width, height);
  const { data } = context.getImageData(0, 0, width, height);
  return (row, column) => {
    const at = 4 * (Math.floor((row * height) / plane.rows) * width + Math.floor((column * width) / plane.columns));
    return (0.2126 * data[at] + 0.7152 * data[at + 1] + 0.0722 * data[at + 2]) / 255;
  };
}

/** @type {(powers: Float32Array, plane: Plane) => void} */
function showSpectrum(powers, plane) {
  const context = canvasFor("spectrum", plane);
  const { width, height } = context.canvas;
  /** @type {(pixel: number, pixels: number, bins: number, isCentred: boolean) => number} */
  const binOf = (pixel, pixels, bins, isCentred) =>
    (Math.floor((pixel * bins) / pixels) + (isCentred ? Math.ceil(bins / 2) : 0)) % bins;
  const strongest = powers.reduce((a, b) => Math.max(a, b));
  const image = context.createImageData(width, height);
  image.data.fill(255);
  for (let y = 0, at = 0; y < height; ++y) {
    const row = binOf(y, height, plane.rows, plane.isCentred && plane.isTwoDimensional);
    for (let x = 0; x < width; ++x, at += 4) {
      const power = powers[row * plane.columns + binOf(x, width, plane.columns, plane.isCentred)];
      image.data.fill(255 * (1 + (10 * Math.log10(power / strongest)) / DECIBELS_SHOWN), at, at + 3);
    }
  }
  context.putImageData(image, 0, 0);
}

/** Something to look at until a picture is dropped: straight edges make rays, and round ones make rings. */
function samplePicture() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 1024, height: 1024 });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillRect(0, 0, 1024, 1024);
  context.fillStyle = "#ffc46b";
  context.fill(new Path2D("M300 380 L500 560 L230 640 Z"));
  context.fillStyle = "#8fc7ff";
  context.arc(700, 500, 70, 0, 2 * Math.PI);
  context.fill();
  return canvas;
}

/** @type {(transform: Transform, plane: Plane) => void} */
function offerPictures(transform, plane) {
  /** @type {(picture: ImageBitmap | HTMLCanvasElement, name: string) => void} */
  const show = (picture, name) => {
    showSpectrum(plane.powers(transform, showPicture(picture, plane)), plane);
    element("picture-caption").textContent = `${name}, at ${plane.columns} × ${plane.rows}`;
    element("trouble").textContent = "";
  };
  /** @param {FileList | null | undefined} files */
  const open = async (files) => {
    if (!files || files.length === 0) return;
    const file = files[0];
    try {
      show(await createImageBitmap(file), file.name);
    } catch (error) {
      element("trouble").textContent = `Cannot show ${file.name}: ${reasonOf(error)}`;
    }
  };
  const chooser = /** @type {HTMLInputElement} */ (element("chooser"));
  chooser.addEventListener("change", () => open(chooser.files));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer && event.dataTransfer.files);
  });
  element("spectrum-caption").textContent =
    `${plane.isTwoDimensional ? "Its spectrum" : "The spectrum of each row"}, over ${DECIBELS_SHOWN} dB` +
    (plane.isCentred ? ", with zero frequency in the middle" : "");
  show(samplePicture(), "A sample");
  element("pictures").hidden = false;
}

/** @type {(passed: boolean, text: string) => void} */
function announce(passed, text) {
  element("verdict").className = passed ? "passed" : "failed";
  element("verdict").textContent = `${passed ? "Passed" : "Failed"}: ${text}`;
}

async function start() {
  const plan = await loadPlan(".");
  const { target, transform: problem, passes } = plan.description;
  const way = problem.inverse ? "Inverse" : "Forward";
  const heading = `${problem.convolution ? "Convolution" : `${way} ${problem.kind} transform`} of shape`;
  document.title = element("heading").textContent = `${heading} (${problem.shape.join(", ")})`;
  const version = target === "glsl-es100" ? 1 : 2;
  element("details").textContent =
    `Axes (${problem.axes.join(", ")}), norm ${problem.norm}. ` +
    `${passes.length} ${passes.length === 1 ? "pass" : "passes"} of ${target}, in WebGL ${version}.`;

  const canvas = document.createElement("canvas");
  const gl = version === 1 ? canvas.getContext("webgl") : canvas.getContext("webgl2");
  if (!gl) throw new Error(`this browser gives no WebGL ${version} context`);
  const transform = createTransform(gl, plan);
  const { passed, error, tolerance } = await checkTransform(transform, plan);
  if (!problem.rgba && !problem.steps && !problem.convolution) offerPictures(transform, new Plane(problem));
  const [found, allowed] = [error, tolerance].map((value) => value.toExponential(1));
  announce(passed, `the test vector's relative error is ${found}, and up to ${allowed} is allowed.`);
}

start().catch((error) => announce(false, reasonOf(error)));
