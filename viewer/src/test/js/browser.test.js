// The jobs of docs/viewer.md, from the command to the pixels. TestWorlds.java describes the worlds.
import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { Rig } from "./rig.js";
import { assertNear, eventually, nameOf, Tab } from "./tab.js";

const rig = new Rig();
after(() => rig.close());

/** The server and the tab of the group that is running. */
let server;
let tab;

function viewing(world, kind, ...options) {
  before(async () => {
    await rig.other("create", world, kind);
    server = await rig.serve(world, ...options);
    tab = await Tab.open(rig, server.url);
  });
  after(async () => {
    await tab.close();
    await server.stop();
  });
}

const press = (key) => tab.page.keyboard.press(key);

describe("looking at a read-only world", () => {
  viewing("yard", "yard");

  it("draws ground, materials, holes, water and the town", async () => {
    await tab.lookDown(64, 64, 170);
    assert.equal(await tab.colourAt(100, 40, 10), "green");
    assert.equal(await tab.colourAt(60, 20, 10), "red");
    assert.equal(await tab.colourAt(40, 100, 10), "black");
    assert.equal(await tab.colourAt(105, 105, 2), "blue");
    assert.equal(await tab.colourAt(40, 40, 14), "grey");
    assert.equal(await tab.text("#access"), "Read-only");
    assert.equal(await tab.page.getByText("Brush", { exact: true }).isVisible(), false);
  });

  it("draws no frame while nothing changes", async () => {
    const frames = await tab.page.evaluate(async () => {
      let count = 0;
      new MutationObserver(() => count++).observe(document.getElementById("picture"), { attributes: true });
      await new Promise((resolve) => setTimeout(resolve, 500));
      return count;
    });
    assert.equal(frames, 0);
  });

  it("inspects a point with the five probes, and shows names and properties as text", async () => {
    await tab.lookDown(50, 40, 80);
    await tab.click(41, 42, 14);
    await tab.shows(
      "#inspect-facts",
      /Height\t14.00 m\nSlope\t0.0°\nMaterial\t0\nPlacement\t<img src=x onerror=alert\(1\)> #1/,
    );
    assertNear(await tab.row("#inspect-facts", "Position"), [41, 42], 0.3);
    await tab.shows(
      "#inspect-probes",
      /primary\t10.00 m\tterrain\ndown\t14.00.*#1\nup\t10.00.*\nupav\t10.00.*\nnear\t14.00/,
    );
    await tab.click(60, 20, 10);
    await tab.shows("#inspect-facts", /Material\t9\nPlacement\tnone/);
    await tab.page.getByText("World", { exact: true }).click();
    await tab.shows("#world-properties", /note\t<img src=x/);
    assert.equal(await tab.page.locator("aside img").count(), 0);
  });

  it("measures distance, profile and sight line", async () => {
    await tab.lookDown(80, 64, 80);
    await press("2");
    await tab.click(60, 64, 10);
    await tab.page.locator("#overlay .pin").waitFor();
    await tab.click(100, 64, 10);
    await tab.shows("#measure-facts", /Sight line\tblocked\nBy\twall #2/);
    assertNear(await tab.row("#measure-facts", "Distance"), 40, 0.4);
    assertNear(await tab.row("#measure-facts", "After"), 19.5, 0.3);
    assert.match(await tab.page.locator("#measure-profile").textContent(), /16.0 m10.0 m/);
    await tab.page.fill("#measure-eye", "7");
    await tab.shows("#measure-facts", /Sight line\tclear/);
    await tab.page.getByLabel("Inspect").check();
  });

  it("orbits, slides, zooms and flies", async () => {
    await tab.look([64, 4, 70], 0, -45);
    await tab.drag([330, 200], [690, 200]);
    await eventually(async () => assertNear(await tab.eye(), [4, 64, 70], 0.2));
    await tab.page.mouse.move(520, 228);
    await tab.page.mouse.wheel(0, -400);
    await eventually(async () => assertNear(await tab.eye(), [33, 64, 41], 1));
    await tab.drag([520, 228], [620, 228], "middle");
    await eventually(async () => assertNear(await tab.eye(), [33, 75, 41], 1));

    await press("f");
    await tab.look([64, 4, 30], 0, 30);
    await tab.hold("w", async () => assert.ok((await tab.eye())[2] > 35));
    await tab.settle();
    const [x, y, z] = await tab.eye();
    assertNear([x, (z - 30) / (y - 4)], [64, Math.tan(Math.PI / 6)], 0.03);
    await press("o");
  });

  async function walkEastFrom(x, y) {
    await press("Escape");
    await tab.look([0, 0, 50], 90, -40);
    await tab.goTo(`${x}, ${y}`);
    await tab.shows("#inspect-facts", new RegExp(`Position\t${x}.00, ${y}.00`));
    await press("g");
    await eventually(async () => assertNear(await tab.eye(), [x, y, 11.65], 0.06));
  }

  it("walks into a wall, and names it", async () => {
    await walkEastFrom(77, 64);
    await tab.hold("w", () => tab.shows("#walk-stop", /Stopped by a wall.*: wall #2/));
    await eventually(async () => assertNear(await tab.eye(), [79.2, 64, 11.65], 0.06));
    assert.equal(await tab.text("#walk-state"), "On the terrain");
  });

  it("jumps onto a ledge that is too high to step on", async () => {
    await walkEastFrom(15, 96);
    await tab.hold("w", async () => {
      await tab.shows("#walk-stop", /step #3/);
      await press("Space");
      await tab.shows("#walk-state", /On step #3/);
    });
    await eventually(async () => assertNear((await tab.eye())[2], 12.45, 0.06));
  });

  it("comes back from a fall through a hole", async () => {
    await walkEastFrom(35, 100);
    await tab.hold("w", () => tab.shows("#walk-state", /In the air/));
    await tab.shows("#toast", /fell through a hole/);
    await tab.shows("#walk-state", /On the terrain/);
    await press("Escape");
  });

  it("follows another process's edits, and loads only what they changed", async () => {
    await tab.lookDown(64, 64, 75);
    tab.calls = [];
    await rig.other("paint", "yard", 95, 40, 4, 9);
    await tab.shows("#revision", /Revision 2/);
    assert.equal(await tab.colourAt(95, 40, 10), "red");
    await rig.other("place", "yard", 64, 80, 13, 6);
    await tab.shows("#revision", /Revision 3/);
    assert.equal(await tab.colourAt(64, 80, 16), "grey");
    await rig.other("remove", "yard", 4);
    await tab.shows("#revision", /Revision 4/);
    assert.equal(await tab.colourAt(64, 80, 16), "green");
    assert.deepEqual(
      tab.calls.filter(({ name }) => name !== "changes").map(({ name, tiles, ids }) => `${name} ${tiles ?? ids}`),
      ["tiles 0,1,0", "placements 4", "meshes 4"],
    );
  });

  it("has a help on the keys", async () => {
    await press("?");
    await tab.shows("#help", /Orbit, fly, walk/);
    await press("Escape");
  });
});

describe("editing at UTM coordinates", () => {
  const [X, Y] = [500_000, 5_300_000];
  const height = async (x, y) => Number(await rig.other("height", "utm", X + x, Y + y));
  const pose = () => rig.other("pose", "utm", 1);
  viewing("utm", "utm", "--edit");

  it("draws and picks to the centimetre", async () => {
    // The paint starts at y = 15, and floats are half a metre apart there.
    await tab.lookDown(X + 60, Y + 15.2, 11);
    assert.equal(await tab.colourAt(X + 60, Y + 15.02, 10), "red");
    assert.equal(await tab.colourAt(X + 60, Y + 14.98, 10), "green");
    await tab.click(X + 60.25, Y + 15.13, 10);
    await tab.shows("#inspect-facts", /Position\t500060.25, 5300015.13/);
  });

  it("outlines the brush, strokes, undoes and redoes", async () => {
    await tab.lookDown(X + 90, Y + 30, 80);
    await press("3");
    await tab.page.mouse.move(...(await tab.pixelOf([X + 100, Y + 30, 10])));
    assert.equal(await tab.colourAt(X + 88, Y + 30, 10), "amber");
    await tab.drag(await tab.pixelOf([X + 100, Y + 30, 10]), await tab.pixelOf([X + 70, Y + 30, 10]));
    await eventually(async () => assert.ok((await height(60, 30)) > 10));
    await press("Control+z");
    await eventually(async () => assert.ok(await tab.page.isEnabled("#redo")));
    assert.deepEqual([await height(100, 30), await height(85, 30), await height(70, 30)], [10, 10, 10]);
    await tab.page.click("#redo");
    await eventually(async () => assert.ok((await height(85, 30)) > 11));
  });

  it("does not undo over another process's edit", async () => {
    await rig.other("raise", "utm", X + 85, Y + 30, 3, 5);
    const theirs = await height(85, 30);
    await tab.page.click("#undo");
    await tab.shows("#toast", /not undone, because another process/);
    assert.equal(await height(85, 30), theirs);
  });

  it("paints, digs and closes holes", async () => {
    await tab.lookDown(X + 20, Y + 60, 60);
    for (const [brush, colour] of [
      ["Hole", "black"],
      ["Close hole", "green"],
      ["Paint", "red"],
    ]) {
      await tab.page.getByLabel(brush, { exact: true }).check();
      if (brush === "Paint") await tab.page.fill("#brush-material", "9");
      await tab.click(X + 20, Y + 60, 10);
      await tab.page.mouse.move(5, 5);
      await eventually(async () => assert.equal(await tab.colourAt(X + 20, Y + 60, 10), colour));
    }
    assert.equal(await rig.other("material", "utm", X + 20, Y + 60), 9);
  });

  it("moves, turns and removes a placement, and undoes that", async () => {
    await tab.lookDown(X + 35, Y + 40, 60);
    await press("4");
    await tab.click(X + 40, Y + 40, 14);
    await tab.shows("#arrange-name", /<img.* #1/);
    await tab.settle();
    await tab.drag(await tab.pixelOf([X + 40, Y + 40, 14]), await tab.pixelOf([X + 25, Y + 45, 14]));
    await press("r");
    await eventually(async () => assertNear(await pose(), [X + 25, Y + 45, 13.75, 15], 0.2));
    await eventually(async () => assert.equal(await tab.colourAt(X + 25, Y + 45, 14), "amber"));
    await tab.page.fill("#arrange-z", "20");
    await press("Enter");
    await eventually(async () => assert.equal((await pose())[2], 20));
    await tab.page.click("#arrange-remove");
    await eventually(async () => assert.deepEqual(await pose(), []));
    for (let step = 0; step < 4; step++) await press("Control+z");
    await eventually(async () => assert.deepEqual(await pose(), [X + 40, Y + 40, 13.75, 0]));
  });
});

describe("the Active Worlds grid", () => {
  viewing("active", "active");

  it("starts at the content, and jumps to its coordinates", async () => {
    assertNear(await tab.eye(), [-20_000, 12_000], 2500);
    await tab.goTo("1200N 2000W");
    await tab.shows(
      "#inspect-facts",
      /Position\t-20000.00, 12000.00\nActive Worlds\t1200.00N 2000.00W\nHeight\t80.00 m/,
    );
    await press("Escape");
    await tab.lookDown(-20_200, 12_000, 1000);
    assert.equal(await tab.colourAt(-20_050, 12_000, 78), "red");
    assert.notEqual(await tab.colourAt(-20_650, 12_000, 0), "red");
  });
});

describe("a rough world", () => {
  viewing("small", "small");

  it("loads detail by distance, and shows no cracks", async () => {
    await tab.page.getByLabel("Water").uncheck();
    await tab.page.getByLabel("Slope").check();
    tab.calls = [];
    await tab.look([512, 100, 110], 0, -35);
    const tiles = tab.calls.flatMap((call) => call.tiles ?? []);
    const finest = tiles.flatMap((level, n) => (n % 3 === 0 && level === 0 ? [tiles[n + 2]] : []));
    assert.ok(finest.length > 0 && finest.every((row) => row < 5), `rows ${finest} at full detail`);
    // Through a crack, the backdrop would show. No slope has its colour.
    const colours = await tab.colours({ x: 290, y: 130, width: 460, height: 270 });
    assert.deepEqual(
      colours.filter((colour) => colour[2] > colour[1] || nameOf(colour) === "black"),
      [],
    );
  });
});

describe("when something is wrong", () => {
  viewing("empty", "empty");

  it("says that the browser has no WebGL", async () => {
    const plain = new Tab(await rig.newPage(760, 440), server.url);
    await plain.page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await plain.page.goto(server.url);
    await plain.shows("#alarm", /no WebGL/);
    await plain.close();
  });

  it("says that the world is empty, until it is not", async () => {
    await tab.shows("#empty", /empty: its ground is level at 21.00 m/);
    await rig.other("raise", "empty", 30, 30, 10, 5);
    await tab.page.locator("#empty").waitFor({ state: "hidden" });
  });

  it("says that the world has gone or was replaced, and loads the new one", async () => {
    renameSync(join(rig.folder, "empty"), join(rig.folder, "old"));
    await tab.shows("#alarm", /The world has gone/);
    await rig.other("create", "empty", "yard");
    await tab.shows("#alarm", /The world was replaced/);
    await tab.page.click("#alarm-reload");
    await eventually(async () => assert.match(await tab.page.locator("#world-facts").textContent(), /Placements3/));
    await tab.settle();
  });

  it("says that the server has gone", async () => {
    await server.stop();
    await tab.shows("#alarm", /The server has gone/);
    assert.equal(await tab.text("#health"), "Not live");
  });
});
