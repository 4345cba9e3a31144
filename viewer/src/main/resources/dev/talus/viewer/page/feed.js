import { call, CallError, oneAtATime, pause } from "./server.js";

/**
 * @typedef {object} News What edits have changed since the page last asked.
 * @property {string} revision
 * @property {import("./terrain/grid.js").Area[]} areas
 * @property {import("./town/catalogue.js").Sphere[] | null} placed null if too many have changed
 * @property {string[]} removed
 * @property {Record<string, string> | null} properties null if none has changed
 */

const POLL_MS = 150;
const RETRY_MS = 1000;

/**
 * Follows the world's edits. It polls, so a tab keeps no request open: a browser gives all tabs
 * of one server only six connections.
 */
export class Feed {
  /** @type {(news: News) => Promise<void>} If this fails, the next poll brings the news again. */
  onNews = async () => {};

  /** @type {CallError | null} */
  #failure = null;

  /**
   * @param {string} revision
   * @param {(failure: CallError | null) => void} onHealth told after each poll
   */
  constructor(revision, onHealth) {
    this.revision = revision;
    this.poll = oneAtATime(async () => {
      try {
        await this.#catchUp();
        this.#failure = null;
      } catch (error) {
        if (!(error instanceof CallError)) throw error;
        this.#failure = error;
      }
      onHealth(this.#failure);
    });
  }

  async #catchUp() {
    /** @type {News} */
    const news = await call("changes", { since: this.revision });
    if (news.revision !== this.revision) {
      await this.onNews(news);
      this.revision = news.revision;
    }
  }

  async follow() {
    for (;;) {
      await this.poll();
      await pause(this.#failure || document.hidden ? RETRY_MS : POLL_MS);
    }
  }
}
