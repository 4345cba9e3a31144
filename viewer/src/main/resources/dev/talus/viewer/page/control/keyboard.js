/** The keys that are held, and shortcuts. Keys that are typed into a field do not count. */
export class Keyboard {
  /** @type {Set<string>} By their place, so that WASD is a cluster in any layout. */
  #held = new Set();

  /** @type {Map<string, (event: KeyboardEvent) => unknown>} */
  #shortcuts = new Map();

  /** @type {(() => unknown)[]} */
  onPress = [];

  constructor() {
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());
  }

  /**
   * @param {string} key in lower case, such as "h", "escape" or "ctrl+z"
   * @param {(event: KeyboardEvent) => unknown} action
   */
  bind(key, action) {
    this.#shortcuts.set(key, action);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const typing =
      event.target instanceof Element && event.target.matches("select, input:not([type=checkbox], [type=radio])");
    if (typing || document.querySelector("dialog[open]")) return;
    // Ctrl with Alt is how Windows reports AltGr, which some layouts need for the brackets.
    const command = (event.ctrlKey && !event.altKey) || event.metaKey;
    const action = this.#shortcuts.get((command ? "ctrl+" : "") + event.key.toLowerCase());
    if (action) {
      event.preventDefault();
      action(event);
    }
    // Some systems send no keyup for a key that goes with the command key.
    if (!command) this.#held.add(event.code);
    this.onPress.forEach((listener) => listener());
  }

  /** @param {string} code */
  holds(code) {
    return this.#held.has(code);
  }

  /** What the held keys ask for, each as -1, 0 or 1. */
  get steering() {
    /** @param {string[]} codes */
    const any = (...codes) => Number(codes.some((code) => this.holds(code)));
    return {
      ahead: any("KeyW", "ArrowUp") - any("KeyS", "ArrowDown"),
      right: any("KeyD") - any("KeyA"),
      up: any("KeyE") - any("KeyQ"),
      turn: any("ArrowRight") - any("ArrowLeft"),
      fast: any("ShiftLeft", "ShiftRight"),
    };
  }
}
