import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";

const PATIENCE_MS = 30_000;

/** The focal length over the picture's height, for the page's 50° lens. */
const LENS = 0.5 / Math.tan((25 * Math.PI) / 180);

/** Repeats a check until it no longer throws. */
export async function eventually(check) {
  for (const end = Date.now() + PATIENCE_MS; ; await pause(40)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

export function assertNear(actual, expected, tolerance) {
  const near = [expected].flat().every((value, n) => Math.abs([actual].flat()[n] - value) <= tolerance);
  assert.ok(near, `${actual} is not within ${tolerance} of ${expected}`);
}

/** The viewer's page, used as a person uses it: by mouse and keys, and by what it shows. */
export class Tab {
  /** The calls that the page has made, and everything that went wrong in it. */
  calls = [];
  faults = [];

  /** Where the eye is, after {@link lookDown}. */
  #eye;

  constructor(page, url) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("request", (request) => {
      if (!request.url().startsWith(url)) this.faults.push(`a request to ${request.url()}`);
      if (request.method() === "POST")
        this.calls.push({ name: request.url().split("/").pop(), ...request.postDataJSON() });
    });
    page.on(
      "pageerror",
      (error) => /another process|does not answer/.test(error.message) || this.faults.push(error.stack),
    );
    page.on("console", (message) => {
      if (message.type() === "error" && !message.text().startsWith("Failed to load resource"))
        this.faults.push(message.text());
    });
  }

  static async open(rig, url) {
    const tab = new Tab(await rig.newPage(760, 440), url);
    await tab.page.goto(url);
    await tab.settle();
    return tab;
  }

  /** Waits until all that the view needs has been loaded and drawn. */
  async settle() {
    await this.page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
    await this.page.locator("#picture[aria-busy=false]").waitFor();
  }

  text(selector) {
    return this.page.locator(selector).innerText();
  }

  shows(selector, pattern) {
    return eventually(async () => {
      await this.page.locator(selector).waitFor();
      assert.match(await this.text(selector), pattern);
    });
  }

  /** The numbers in a table's row. */
  async row(table, heading) {
    const line = (await this.text(table)).split("\n").find((each) => each.startsWith(`${heading}\t`));
    return line.match(/-?\d+(\.\d+)?/g).map(Number);
  }

  async eye() {
    return (await this.text("#eye")).match(/-?[\d.]+/g).map(Number);
  }

  /** Sets the view through the page's address. */
  async look(eye, bearing, pitch) {
    await eventually(async () => {
      await this.page.evaluate((view) => (location.hash = view), [...eye, bearing, pitch, 100].join());
      await this.settle();
      assertNear(await this.eye(), eye, 0.06);
    });
  }

  async lookDown(...eye) {
    this.#eye = eye;
    await this.look(eye, 0, -90);
  }

  /** The page's pixel that shows a point of the world, after {@link lookDown}. */
  async pixelOf([x, y, z]) {
    const box = await this.page.locator("#picture").boundingBox();
    const scale = (LENS * box.height) / (this.#eye[2] - z);
    return [box.x + box.width / 2 + (x - this.#eye[0]) * scale, box.y + box.height / 2 - (y - this.#eye[1]) * scale];
  }

  async click(...point) {
    await this.page.mouse.click(...(await this.pixelOf(point)));
  }

  async drag(from, to, button = "left") {
    await this.page.mouse.move(...from);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...to, { steps: 2 });
    await this.page.mouse.up({ button });
  }

  async goTo(text) {
    await this.page.fill("#go", text);
    await this.page.press("#go", "Enter");
  }

  /** Holds a key until a check passes. */
  async hold(key, check) {
    await this.page.keyboard.down(key);
    await eventually(check).finally(() => this.page.keyboard.up(key));
  }

  /** The red, green and blue of each pixel in a part of a screenshot. */
  async colours(clip) {
    await this.settle();
    const png = await this.page.screenshot({ clip });
    const bytes = await this.page.evaluate(async (base64) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d", { willReadFrequently: true });
      context.drawImage(image, 0, 0);
      return context.getImageData(0, 0, image.width, image.height).data.join();
    }, png.toString("base64"));
    const values = bytes.split(",").map(Number);
    return Array.from({ length: values.length / 4 }, (_, n) => values.slice(4 * n, 4 * n + 3));
  }

  /** The name of the colour at a point of the world, after {@link lookDown}. */
  async colourAt(...point) {
    const [x, y] = await this.pixelOf(point);
    return nameOf((await this.colours({ x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 }))[0]);
  }

  async close() {
    await this.page.close();
    assert.deepEqual(this.faults, []);
  }
}

export function nameOf([red, green, blue]) {
  if (Math.max(red, green, blue) < 50) return "black";
  if (Math.max(red, green, blue) - Math.min(red, green, blue) < 30) return "grey";
  if (red > 200 && green > 160 && blue < 140) return "amber";
  return red > green ? "red" : green - blue > 20 ? "green" : "blue";
}
