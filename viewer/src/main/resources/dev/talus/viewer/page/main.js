import { Keyboard } from "./control/keyboard.js";
import { listenToMouse } from "./control/mouse.js";
import { Navigation } from "./control/navigation.js";
import { goHome, keepViewInAddress } from "./control/places.js";
import { Walker } from "./control/walker.js";
import { Feed } from "./feed.js";
import { Stage } from "./scene/stage.js";
import { call, CallError, setOpening } from "./server.js";
import { Terrain } from "./terrain/terrain.js";
import { Arrange } from "./tools/arrange.js";
import { Brush } from "./tools/brush.js";
import { Edits } from "./tools/edits.js";
import { Inspect } from "./tools/inspect.js";
import { Measure } from "./tools/measure.js";
import { Town } from "./town/town.js";
import { Display } from "./ui/display.js";
import { element } from "./ui/dom.js";
import { alarm, showHealth, toast } from "./ui/messages.js";
import { Overlay } from "./ui/overlay.js";
import { Toolbar } from "./ui/toolbar.js";

/**
 * @typedef {object} World As the server's Overview gives it.
 * @property {string} opening
 * @property {string} name
 * @property {boolean} editable
 * @property {string} revision
 * @property {Record<string, string>} properties
 * @property {boolean} blank whether no terrain was ever written
 * @property {boolean} activeWorlds
 * @property {{x: number, y: number, z: number, width: number}} start
 * @property {import("./terrain/grid.js").Grid} grid
 */

/**
 * Puts the parts of the page together.
 * @param {HTMLCanvasElement} canvas
 * @param {WebGL2RenderingContext} context
 */
async function start(canvas, context) {
  /** @type {World} */
  const world = await call("world");
  setOpening(world.opening);
  const terrain = new Terrain(world.grid, world.start.z);
  const town = new Town();
  await town.catalogue.reload();

  const stage = new Stage(canvas, context, terrain, town);
  const display = new Display(stage, world);
  const feed = new Feed(world.revision, showHealth);
  const keyboard = new Keyboard();
  const navigation = new Navigation(stage, keyboard);
  const walker = new Walker(stage, keyboard);
  const edits = world.editable ? new Edits(feed, keyboard) : null;
  const tools = {
    inspect: new Inspect(stage, world.activeWorlds),
    measure: new Measure(stage),
    ...(edits && { brush: new Brush(stage, edits, keyboard), arrange: new Arrange(stage, edits, keyboard) }),
  };
  const toolbar = new Toolbar({ stage, keyboard, navigation, walker, tools, start: world.start });
  listenToMouse(canvas, navigation, () => toolbar.tool);

  const overlay = new Overlay(stage.view);
  stage.beforeFrame.push(() => {
    overlay.clear();
    toolbar.tool.annotate?.(overlay);
  });
  feed.onNews = async (news) => {
    await town.apply(news);
    terrain.apply(news);
    display.apply(news);
    stage.refresh();
    void toolbar.tool.refresh?.();
    void walker.wake();
  };
  goHome(stage, world.start);
  keepViewInAddress(stage);
  document.body.classList.add("ready");
  await feed.follow();
}

/** @param {unknown} error */
function report(error) {
  if (element("alarm").hidden) toast(error instanceof Error ? error.message : String(error));
}

addEventListener("error", (event) => report(event.error));
addEventListener("unhandledrejection", (event) => report(event.reason));
element("alarm-reload").addEventListener("click", () => location.replace(location.pathname));

const canvas = /** @type {HTMLCanvasElement} */ (element("picture"));
const context = canvas.getContext("webgl2", { antialias: true, alpha: false });
if (context) {
  canvas.addEventListener("webglcontextlost", () =>
    toast("The browser has taken WebGL away. Reload the page if the picture does not come back."),
  );
  start(canvas, context).catch((error) => (error instanceof CallError ? showHealth(error) : reportError(error)));
} else {
  alarm(
    "This browser has no WebGL 2",
    "The viewer needs it to draw. Switch on hardware acceleration or try another browser. talus render draws a map without it.",
  );
}
