/** @typedef {{id: string, name: string}} Named A placement. Ids are texts, since they have 64 bits. */

/** A call's failure, with the HTTP status, or 0 if the server did not answer. */
export class CallError extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** Which opening of the world this page shows. The server refuses calls about an earlier one. */
let opening = "";

/** @param {string} id */
export function setOpening(id) {
  opening = id;
}

/**
 * Gives the reply's JSON, or its bytes as an ArrayBuffer.
 * @param {string} name
 * @param {object} fields
 * @returns {Promise<any>}
 */
export async function call(name, fields = {}) {
  try {
    const reply = await fetch(`api/${name}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ opening, ...fields }),
      signal: AbortSignal.timeout(30_000),
    });
    if (!reply.ok) throw new CallError(reply.status, await reply.text());
    const json = reply.headers.get("Content-Type") === "application/json";
    return await (json ? reply.json() : reply.arrayBuffer());
  } catch (error) {
    throw error instanceof CallError ? error : new CallError(0, "The server does not answer.");
  }
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Makes a task run once at a time. Asking for it while it runs makes it run once more afterwards.
 * @param {() => Promise<void>} task
 */
export function oneAtATime(task) {
  let running = false;
  let again = false;
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await task();
      }
    } finally {
      running = false;
    }
  };
}
