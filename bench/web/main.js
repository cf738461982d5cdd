// The JavaScript package against a plain radix-4, forward, in f32. Run tools/build-web, and then:
//
//     node bench/web/main.js

import { load } from "../../bindings/web/src/cpu.js";
import { geometricMean, race, requireClose } from "./race.js";
import { Radix4 } from "./radix4.js";

const row = (/** @type {(string | number)[]} */ ...cells) =>
  console.log(cells.map((cell) => (typeof cell === "number" ? cell.toFixed(2) : cell).padStart(12)).join(""));

load().then((cpu) => {
  row("kind", "points", "argand, µs", "its speed", "with copies");
  for (const kind of /** @type {const} */ (["complex", "real"])) {
    /** @type {number[][]} */
    const [own, copied] = [[], []];
    for (let size = 64; size <= 65536; size *= 2) {
      const plan = cpu.plan({ shape: [size], kind });
      const baseline = new Radix4(kind === "real" ? size / 2 : size);
      const signal = Float32Array.from({ length: plan.signalLength }, () => Math.random() - 0.5);
      const [wide, expected] = [Float64Array.from(signal), new Float64Array(plan.spectrumLength)];
      const result = new Float32Array(plan.spectrumLength);
      const [input, output] = [cpu.allocate(signal.length), cpu.allocate(result.length)];
      input.set(signal);
      const times = race([
        kind === "real" ? () => baseline.real(wide, expected) : () => baseline.complex(wide, expected),
        () => plan.forward(input, output),
        () => plan.forward(signal, result),
      ]);
      requireClose(output, expected);
      requireClose(result, expected);
      own.push(times[0] / times[1]);
      copied.push(times[0] / times[2]);
      row(kind, `${size}`, times[1] / 1000, times[0] / times[1], times[0] / times[2]);
    }
    row(kind, "mean", "", geometricMean(own), geometricMean(copied));
  }
});
