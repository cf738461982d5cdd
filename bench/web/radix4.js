// The baseline: a plain radix-4 transform in JavaScript, of the kind that the usual libraries have.
// It does decimation in time on interleaved numbers, after one pass of radix 2 or 4 that needs no twiddles.
// Its arrays are of doubles, on which JavaScript is quickest.

export class Radix4 {
  /** @param {number} size A power of two, from 8 on. */
  constructor(size) {
    this.size = size;
    this.first = Math.log2(size) % 2 === 0 ? 4 : 2;
    /** e^(-πik/size), which a real transform of twice the size needs too. */
    this.roots = Float64Array.from({ length: 4 * size }, (_, i) =>
      i % 2 === 0 ? Math.cos((Math.PI * (i >> 1)) / size) : -Math.sin((Math.PI * (i >> 1)) / size));
    this.starts = Int32Array.from({ length: size / this.first }, (_, block) => {
      let start = 0;
      for (let left = size / this.first; left > 1; left >>= 2, block >>= 2) start = 4 * start + (block & 3);
      return 2 * start;
    });
  }

  /** @type {(input: Float64Array, output: Float64Array) => void} */
  open(input, output) {
    const { first, starts } = this;
    const leg = ((2 * this.size) / first) | 0;
    for (let block = 0, to = 0; block < starts.length; ++block, to += 2 * first) {
      const a = starts[block];
      const c = first === 2 ? a + leg : a + 2 * leg;
      const sr = input[a] + input[c], si = input[a + 1] + input[c + 1];
      const dr = input[a] - input[c], di = input[a + 1] - input[c + 1];
      if (first === 2) {
        output[to] = sr, output[to + 1] = si, output[to + 2] = dr, output[to + 3] = di;
        continue;
      }
      const b = a + leg, d = c + leg;
      const tr = input[b] + input[d], ti = input[b + 1] + input[d + 1];
      const ur = input[b] - input[d], ui = input[b + 1] - input[d + 1];
      output[to] = sr + tr, output[to + 1] = si + ti, output[to + 2] = dr + ui, output[to + 3] = di - ur;
      output[to + 4] = sr - tr, output[to + 5] = si - ti, output[to + 6] = dr - ui, output[to + 7] = di + ur;
    }
  }

  /** @type {(input: Float64Array, x: Float64Array) => void} */
  complex(input, x) {
    const { size, roots } = this;
    this.open(input, x);
    for (let leg = 2 * this.first; leg < 2 * size; leg *= 4) {
      const step = ((2 * size) / leg) | 0;
      for (let block = 0; block < 2 * size; block += 4 * leg) {
        for (let a = block, k = 0; a < block + leg; a += 2, k += step) {
          const b = a + leg, c = b + leg, d = c + leg;
          const w1r = roots[k], w1i = roots[k + 1], w2r = roots[2 * k], w2i = roots[2 * k + 1];
          const w3r = roots[3 * k], w3i = roots[3 * k + 1];
          const br = x[b] * w1r - x[b + 1] * w1i, bi = x[b] * w1i + x[b + 1] * w1r;
          const cr = x[c] * w2r - x[c + 1] * w2i, ci = x[c] * w2i + x[c + 1] * w2r;
          const er = x[d] * w3r - x[d + 1] * w3i, ei = x[d] * w3i + x[d + 1] * w3r;
          const sr = x[a] + cr, si = x[a + 1] + ci, dr = x[a] - cr, di = x[a + 1] - ci;
          const tr = br + er, ti = bi + ei, ur = br - er, ui = bi - ei;
          x[a] = sr + tr, x[a + 1] = si + ti, x[b] = dr + ui, x[b + 1] = di - ur;
          x[c] = sr - tr, x[c + 1] = si - ti, x[d] = dr - ui, x[d + 1] = di + ur;
        }
      }
    }
  }

  /**
   * Of twice `size` real numbers, as a complex transform of their pairs.
   * @type {(input: Float64Array, x: Float64Array) => void}
   */
  real(input, x) {
    const { size, roots } = this;
    this.complex(input, x);
    x[2 * size] = x[0], x[2 * size + 1] = x[1];
    for (let low = 0, high = 2 * size; low <= high; low += 2, high -= 2) {
      const sr = (x[low] + x[high]) / 2, si = (x[low + 1] - x[high + 1]) / 2;
      const dr = (x[low + 1] + x[high + 1]) / 2, di = (x[high] - x[low]) / 2;
      const tr = dr * roots[low] - di * roots[low + 1], ti = dr * roots[low + 1] + di * roots[low];
      x[low] = sr + tr, x[low + 1] = si + ti, x[high] = sr - tr, x[high + 1] = ti - si;
    }
  }
}
