import { element } from "./dom.js";

const TOAST_MS = 7000;
let timer = 0;

/**
 * Shows a sentence for some seconds.
 * @param {string} text
 */
export function toast(text) {
  element("toast").textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => (element("toast").textContent = ""), TOAST_MS);
}

/**
 * Says what keeps the page from working, until that is over.
 * @param {string} title empty when nothing does
 * @param {string} text
 * @param {boolean} reload whether loading the page again helps
 */
export function alarm(title, text = "", reload = false) {
  element("alarm").hidden = !title;
  element("alarm-reload").hidden = !reload;
  // A screen reader would read out each write.
  if (element("alarm-text").textContent === text) return;
  element("alarm-title").textContent = title;
  element("alarm-text").textContent = text;
}

/**
 * Explains why the world cannot be followed, or with null takes that back.
 * @param {import("../server.js").CallError | null} failure
 */
export function showHealth(failure) {
  element("health").textContent = failure ? "Not live" : "Live";
  element("health").classList.toggle("down", Boolean(failure));
  switch (failure?.status) {
    case undefined:
      return alarm("");
    case 0:
    case 403:
      return alarm(
        "The server has gone",
        "This picture is no longer live. Run talus view again, and open the new URL that it prints.",
      );
    case 410:
      return alarm("The world has gone", `Its folder was moved or deleted: ${failure.message}`);
    case 412:
      return alarm("The world was replaced", `${failure.message} This picture shows the old one.`, true);
    default:
      return alarm("The world cannot be read", failure?.message, true);
  }
}
