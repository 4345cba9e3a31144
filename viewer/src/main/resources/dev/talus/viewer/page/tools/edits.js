import { call } from "../server.js";
import { element } from "../ui/dom.js";

/** Sends edits one after another, so that an undo cannot overtake its stroke. */
export class Edits {
  #feed;
  #last = Promise.resolve();

  /**
   * @param {import("../feed.js").Feed} feed
   * @param {import("../control/keyboard.js").Keyboard} keyboard
   */
  constructor(feed, keyboard) {
    this.#feed = feed;
    element("undo").addEventListener("click", () => this.send("undo"));
    element("redo").addEventListener("click", () => this.send("redo"));
    keyboard.bind("ctrl+z", (event) => this.send(event.shiftKey ? "redo" : "undo"));
    keyboard.bind("ctrl+y", () => this.send("redo"));
    // All tabs share one history, so another may have changed it.
    addEventListener("focus", () => this.send("history"));
    void this.send("history");
  }

  /**
   * @param {string} name
   * @param {object} [fields]
   */
  send(name, fields) {
    return this.series((send) => send(name, fields));
  }

  /**
   * Runs a task whose edits nothing may come between. A failure ends it, and is shown to the user.
   * @param {(send: (name: string, fields?: object) => Promise<void>) => Promise<void>} task
   */
  series(task) {
    this.#last = this.#last.then(async () => {
      try {
        await task(async (name, fields) => showHistory(await call(name, fields)));
        await this.#feed.poll();
      } catch (error) {
        reportError(error);
        await call("history").then(showHistory, reportError);
      }
    });
    return this.#last;
  }
}

/** @param {{undo: string | null, redo: string | null}} labels */
function showHistory(labels) {
  for (const [id, label] of Object.entries(labels)) {
    element(id).toggleAttribute("disabled", label === null);
    element(id).title = label === null ? `Nothing to ${id}` : `${element(id).textContent} ${label}`;
  }
}
