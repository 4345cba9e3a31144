import { look, NO_WATER } from "../scene/materials.js";
import { choice, element, field, fillTable, numberIn } from "./dom.js";
import { fixed, metres } from "./format.js";

/** The settings of the picture, the facts about the world, and the status bar. */
export class Display {
  #stage;
  #world;
  #water = NO_WATER;

  /**
   * @param {import("../scene/stage.js").Stage} stage
   * @param {import("../main.js").World} world
   */
  constructor(stage, world) {
    this.#stage = stage;
    this.#world = { ...world };
    document.title = `${world.name} · Talus`;
    element("name").textContent = world.name;
    element("access").textContent = world.editable ? "Editing" : "Read-only";
    document.body.classList.toggle("editable", world.editable);
    field("show-cells").checked = world.blank;
    element("view").addEventListener("input", () => stage.redraw());
    stage.beforeFrame.push(() => this.#applySettings());
    this.#describe();
  }

  /** @param {import("../feed.js").News} news */
  apply(news) {
    this.#world.revision = news.revision;
    this.#world.properties = news.properties ?? this.#world.properties;
    this.#world.blank &&= news.areas.length === 0;
    this.#describe();
  }

  #describe() {
    const { grid, properties, revision, blank } = this.#world;
    const placements = this.#stage.town.catalogue.entries.size;
    const water = properties.water?.trim() ? Number(properties.water) : NaN;
    this.#water = Number.isFinite(water) ? water : NO_WATER;
    field("show-water").disabled = !Number.isFinite(water);
    element("revision").textContent = `Revision ${revision}`;
    fillTable("world-facts", [
      ["Samples", `${grid.columns} × ${grid.rows}`],
      ["Cell", `${Math.abs(grid.stepX)} × ${Math.abs(grid.stepY)} m`],
      ["Placements", placements.toLocaleString("en")],
    ]);
    fillTable("world-properties", Object.entries(properties));
    const ground =
      grid.defaultHeight === null ? "it has no ground yet" : `its ground is level at ${metres(grid.defaultHeight)}`;
    element("empty").textContent =
      blank && placements === 0 ? `This world is empty: ${ground}. Edits will appear here as they are made.` : "";
  }

  #applySettings() {
    const { view, town } = this.#stage;
    look.uColouring.value = Number(choice("colouring"));
    look.uWater.value = field("show-water").checked ? this.#water : NO_WATER;
    // Without lines, a walk over level ground would show no movement.
    look.uCells.value = field("show-cells").checked || choice("mode") === "walk";
    look.uContours.value = field("show-contours").checked ? numberIn("contour-step") : 0;
    if (town.object.visible !== field("show-town").checked) this.#stage.redraw();
    town.object.visible = field("show-town").checked;
    element("eye").textContent = `Eye ${[...view.eye].map((part) => fixed(part, 1)).join(", ")}`;
    element("needle").style.rotate = `${-view.bearing}deg`;
  }
}
