import { goHome, goTo } from "../control/places.js";
import { pick } from "../tools/inspect.js";
import { choice, choose, element, field } from "./dom.js";
import { toast } from "./messages.js";

/** @typedef {import("../control/mouse.js").Tool} Tool */
/** @typedef {import("../control/navigation.js").Navigation} Navigation */

const HINTS = {
  orbit: "Drag to orbit · Shift-drag to slide · Wheel to zoom",
  fly: "W A S D to fly · Q E down and up · Drag to look",
  walk: "W A S D to walk · Space to jump · Drag to look · Esc to leave",
};

/** @type {Tool} */
const NO_TOOL = { clear() {} };

/** Switches between the ways of moving, and between the tools. */
export class Toolbar {
  #parts;

  /**
   * @param {object} parts
   * @param {import("../scene/stage.js").Stage} parts.stage
   * @param {import("../control/keyboard.js").Keyboard} parts.keyboard
   * @param {Navigation} parts.navigation
   * @param {import("../control/walker.js").Walker} parts.walker
   * @param {{inspect: import("../tools/inspect.js").Inspect} & Record<string, Tool>} parts.tools
   * @param {import("../main.js").World["start"]} parts.start
   */
  constructor(parts) {
    this.#parts = parts;
    const { stage, keyboard, navigation, tools } = parts;
    Object.keys(tools).forEach((name, n) => keyboard.bind(String(n + 1), () => this.#setTool(name)));
    element("tools").addEventListener("input", () => this.#setTool(choice("tool")));
    element("modes").addEventListener("input", () => this.#setMode(/** @type {Navigation["mode"]} */ (choice("mode"))));
    keyboard.bind("o", () => this.#setMode("orbit"));
    keyboard.bind("f", () => this.#setMode("fly"));
    keyboard.bind("g", () => this.#setMode("walk"));
    keyboard.bind("escape", () =>
      navigation.mode === "walk" ? this.#setMode("orbit") : this.#setTool(choice("tool")),
    );
    keyboard.bind("/", () => field("go").select());
    field("go").addEventListener("keydown", (event) => {
      if (event.key === "Escape") stage.canvas.focus();
      if (event.key === "Enter") void this.#jump();
    });
    const help = /** @type {HTMLDialogElement} */ (element("help"));
    for (const [id, key, action] of /** @type {const} */ ([
      ["home", "h", () => this.#home()],
      ["show-help", "?", () => help.showModal()],
    ])) {
      element(id).addEventListener("click", action);
      keyboard.bind(key, action);
    }
    element("close-help").addEventListener("click", () => help.close());
    this.#setTool("inspect");
    void this.#setMode("orbit");
  }

  /** The one that has the mouse. */
  get tool() {
    return this.#parts.navigation.mode === "walk" ? NO_TOOL : this.#parts.tools[choice("tool")];
  }

  /** @param {string} name */
  #setTool(name) {
    this.#leaveWalk();
    choose("tool", name);
    for (const [id, tool] of Object.entries(this.#parts.tools)) {
      tool.clear();
      element(id).hidden = id !== name;
    }
    this.#parts.stage.canvas.focus();
    this.#parts.stage.redraw();
  }

  /** @param {Navigation["mode"]} mode */
  async #setMode(mode) {
    const { stage, navigation, walker, tools } = this.#parts;
    if (mode !== "walk") {
      walker.stop();
    } else if (navigation.mode !== "walk") {
      const spot = tools.inspect.spot ?? (await pick(stage.view.ray(), stage.town));
      if (spot) {
        this.tool.clear();
        walker.start(spot);
      } else {
        toast("There is no ground in the middle of the picture. Click where you want to stand, then walk.");
        mode = navigation.mode;
      }
    }
    navigation.mode = document.body.dataset.mode = mode;
    choose("mode", mode);
    element("hint").textContent = HINTS[mode];
    stage.canvas.focus();
  }

  #leaveWalk() {
    if (this.#parts.navigation.mode === "walk") void this.#setMode("orbit");
  }

  #home() {
    this.#leaveWalk();
    goHome(this.#parts.stage, this.#parts.start);
  }

  async #jump() {
    const { stage, tools } = this.#parts;
    this.#leaveWalk();
    const point = await goTo(stage, field("go").value);
    if (!point) return;
    stage.canvas.focus();
    if (this.tool === tools.inspect) await tools.inspect.show(point);
  }
}
