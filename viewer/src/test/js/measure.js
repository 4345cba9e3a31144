// Compares the first picture of a large world with that of a small one, and times live edits.
// With a folder as its argument, it keeps the two worlds there for the next run.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { BIN, Rig } from "./rig.js";

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const WORLDS = { small: "1025², no placements", large: "8192², 25,000 placements" };

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Runs in the page: notes the time whenever all that the view needs is loaded and drawn. */
function watchPictures() {
  window.pictures = [];
  new MutationObserver(() => {
    const canvas = document.getElementById("picture");
    if (canvas.ariaBusy !== "false") return;
    // Reading a pixel waits until the frame is really there.
    const gl = canvas.getContext("webgl2");
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    const revision = document.getElementById("revision").textContent;
    window.pictures.push({ sinceLoad: performance.now(), at: Date.now(), revision });
  }).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
}

async function pictureOf(page, revision = "") {
  for (;;) {
    const found = (await page.evaluate(() => window.pictures)).find((picture) => picture.revision.endsWith(revision));
    if (found) return found;
    await page.waitForTimeout(100);
  }
}

/** The heap that a server needs, after a full collection. */
function liveMegabytes(pid) {
  const classes = execFileSync(join(BIN, "jcmd"), [String(pid), "GC.class_histogram"], { encoding: "utf8" });
  return Number(/Total\s+\d+\s+(\d+)/.exec(classes)[1]) / 2 ** 20;
}

/** A new server and a new browser profile, so that nothing is warm but the file cache. */
async function round(rig, world) {
  const server = await rig.serve(world);
  const page = await rig.newPage(1280, 720);
  await page.addInitScript(watchPictures);
  let bytes = 0;
  page.on("response", (response) => (bytes += Number(response.headers()["content-length"])));
  await page.goto(server.url);
  const first = { milliseconds: (await pictureOf(page)).sinceLoad, bytes };

  const revision = await rig.other("raise", world, 500, 500, 10, 1);
  const editedAt = Date.now();
  const edit = {
    editMilliseconds: (await pictureOf(page, ` ${revision}`)).at - editedAt,
    editBytes: bytes - first.bytes,
  };

  await page.mouse.click(780, 360);
  await page.locator("#inspect-result").waitFor();
  await page.close();
  const heap = liveMegabytes(server.pid);
  await server.stop();
  return { ...first, ...edit, heap };
}

const rig = new Rig();
try {
  const rounds = { small: [], large: [] };
  const folder = (world) => resolve(process.argv[2] ?? rig.folder, world);
  for (const world of Object.keys(WORLDS)) {
    if (!existsSync(folder(world))) await rig.other("create", folder(world), world);
  }
  // The browser's first page also pays for starting the browser.
  await round(rig, folder("small"));
  for (let n = 0; n < ROUNDS; n++) {
    for (const world of Object.keys(WORLDS)) rounds[world].push(await round(rig, folder(world)));
  }
  console.log(`| Median of ${ROUNDS} | ${WORLDS.small} | ${WORLDS.large} | Ratio | Target |\n|---|--:|--:|--:|---|`);
  for (const [label, key, meets, target] of [
    ["First picture, ms", "milliseconds", (small, large) => large <= 2 * small, "ratio at most 2"],
    ["First picture, bytes", "bytes", (small, large) => large <= 2 * small, "ratio at most 2"],
    [
      "Another process's edit to its picture, ms",
      "editMilliseconds",
      (...both) => Math.max(...both) <= 1000,
      "at most 1,000",
    ],
    ["Bytes for that edit", "editBytes"],
    ["Server's live heap under -Xmx256m, MiB", "heap"],
  ]) {
    const [small, large] = Object.values(rounds).map((each) => median(each.map((figures) => figures[key])));
    const figures = [small, large].map((figure) => Math.round(figure).toLocaleString("en")).join(" | ");
    const verdict = meets ? `${target}: ${meets(small, large) ? "met" : "**missed**"}` : "";
    console.log(`| ${label} | ${figures} | ${(large / small).toFixed(2)} | ${verdict} |`);
  }
} finally {
  await rig.close();
}
