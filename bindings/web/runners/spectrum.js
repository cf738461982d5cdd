// The magnitudes of a picture's spectrum, by whichever transform was exported. MIT licence.
//
// The picture lies along two axes of the signal, which is zero elsewhere. A plan of one axis takes it row by row.
// An inverse complex transform of real data has the magnitudes of the forward one. An inverse real transform gives
// the Hartley transform h if it is fed even(x) + i·odd(x), and then |X[k]|² is in proportion to h[k]² + h[-k]².

/** A plan of one axis runs once for each row, so a long one gets fewer rows. */
const MAX_ROWS_OF_RUNS = 128;
const MAX_POINTS_OF_RUNS = 1 << 20;

/** Where a picture lies in the arrays of a transform. */
export class Plane {
  /** @param {import("./argand.js").Description["transform"]} transform */
  constructor({ kind, inverse, shape, axes }) {
    const batch = [...shape.keys()].filter((axis) => !axes.includes(axis)).sort((a, b) => shape[b] - shape[a]);
    /** If false, only the rows are transformed. */
    this.isTwoDimensional = axes.length > 1;
    /** The axis across the picture, then the one down it if there is one. */
    this.axes = this.isTwoDimensional ? axes.slice(-2).sort((a, b) => b - a) : [axes[0], ...batch.slice(0, 1)];
    this.columns = shape[this.axes[0]];
    this.rowsInRun = shape.length > 1 ? shape[this.axes[1]] : 1;
    const runs = shape.length > 1 ? 1 : Math.min(MAX_ROWS_OF_RUNS, Math.ceil(MAX_POINTS_OF_RUNS / this.columns));
    this.rows = runs * this.rowsInRun;
    /** Cosine and sine transforms have no negative frequencies. */
    this.isCentred = kind === "complex" || kind === "real";
    this.isHartley = kind === "real" && inverse;
  }

  /**
   * The row and column of the opposite frequency.
   * @type {(row: number, column: number) => [number, number]}
   */
  mirror(row, column) {
    return [this.isTwoDimensional ? (this.rows - row) % this.rows : row, (this.columns - column) % this.columns];
  }

  /**
   * Gives the place of a row and column among the floats of one side, or -1 in the half that it leaves out.
   * @param {import("./argand.js").Side} side
   * @returns {(row: number, column: number) => number}
   */
  placesIn({ shape, type }) {
    const floats = type === "complex64" ? 2 : 1;
    const [across, down = 0] = this.axes.map((axis) => shape.slice(axis + 1).reduce((a, b) => a * b, floats));
    const [columns, rows = 1] = this.axes.map((axis) => shape[axis]);
    return (row, column) => {
      const line = row % this.rowsInRun;
      return line < rows && column < columns ? line * down + column * across : -1;
    };
  }

  /** @type {(first: number, visit: (row: number, column: number) => void) => void} */
  forEachInRun(first, visit) {
    for (let row = first; row < first + this.rowsInRun; ++row) {
      for (let column = 0; column < this.columns; ++column) visit(row, column);
    }
  }

  /**
   * Squared magnitudes, row by row, up to a common factor.
   * @param {import("./argand.js").Transform} transform
   * @param {(row: number, column: number) => number} brightness
   */
  powers(transform, brightness) {
    const [source, target] = [this.placesIn(transform.input), this.placesIn(transform.output)];
    const isComplex = transform.output.type === "complex64";
    const signal = new Float32Array(transform.input.length);
    const powers = new Float32Array(this.rows * this.columns);
    for (let first = 0; first < this.rows; first += this.rowsInRun) {
      this.forEachInRun(first, (row, column) => {
        const at = source(row, column);
        if (at < 0) return;
        signal[at] = brightness(row, column);
        if (!this.isHartley) return;
        const opposite = brightness(...this.mirror(row, column));
        [signal[at], signal[at + 1]] = [signal[at] + opposite, signal[at] - opposite];
      });
      const result = transform.compute(signal);
      const power = (/** @type {number} */ at) => result[at] ** 2 + (isComplex ? result[at + 1] ** 2 : 0);
      this.forEachInRun(first, (row, column) => {
        const [at, opposite] = [target(row, column), target(...this.mirror(row, column))];
        powers[row * this.columns + column] = power(at < 0 ? opposite : at) + (this.isHartley ? power(opposite) : 0);
      });
    }
    return powers;
  }
}
