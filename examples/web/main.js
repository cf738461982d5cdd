// Starts the three parts of the page. The animations wait while the devices are timed.

import { load } from "../../bindings/web/src/cpu.js";
import { checkDevices } from "./devices.js";
import { element, report } from "./page.js";
import { startOcean } from "./ocean.js";
import { startSpectrum } from "./spectrum.js";

async function start() {
  const cpu = await load({ memory: 64 * 2 ** 20 });
  element("trouble").textContent = "";
  const parts = [startSpectrum(cpu)];
  await startOcean().then((draw) => parts.push(draw), (error) => report(`There is no ocean: ${error.message}`));
  for (const draw of parts) draw(0);
  await checkDevices(cpu);
  const first = performance.now();
  const animate = (/** @type {number} */ now) => {
    for (const draw of parts) draw((now - first) / 1000);
    requestAnimationFrame(animate);
  };
  requestAnimationFrame(animate);
  document.body.classList.add("ready");
}

start().catch((error) => report(`${error.message}. In the checkout, run ./dev web.`));
