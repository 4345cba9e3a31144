// Starts and ends the processes of the browser tests and of the measurement.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const ROOT = fileURLToPath(new URL("../../../..", import.meta.url));

/** The folder of JDK 25's programs. */
export const BIN = join(execFileSync("sh", [join(ROOT, ".mvn/find-jdk")], { encoding: "utf8" }).trim(), "bin");
const OTHER_PROCESS = join(ROOT, "viewer/src/test/java/dev/talus/viewer/OtherProcess.java");

/** The packaged command, which the launcher builds if need be, or else TALUS_CLASSPATH. */
function classPath() {
  if (process.env.TALUS_CLASSPATH) return process.env.TALUS_CLASSPATH;
  execFileSync(join(ROOT, "talus"), ["--version"]);
  return join(ROOT, "cli/target/talus.jar");
}

function findChromium() {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!found) throw new Error("Chromium is not on the PATH. Install it, or name it in CHROMIUM.");
  return found;
}

export class Rig {
  folder = mkdtempSync(join(tmpdir(), "talus-viewer-"));
  #classPath = classPath();
  #children = [];
  #browser;
  #other;

  #java(...args) {
    const flags = [`@${join(ROOT, "talus.args")}`, "-XX:+UseSerialGC", "-cp", this.#classPath];
    const child = spawn(join(BIN, "java"), [...flags, ...args], { cwd: this.folder });
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    const ended = once(child, "close");
    let errors = "";
    child.stderr.on("data", (text) => (errors += text));
    const java = {
      child,
      async line() {
        const { value, done } = await lines.next();
        if (done) await ended.then(() => Promise.reject(new Error(`Java has ended: ${errors}`)));
        return value;
      },
      stop: () => (child.kill(), ended),
    };
    this.#children.push(java);
    return java;
  }

  /** Runs a command of OtherProcess.java, and gives its reply. */
  async other(...words) {
    this.#other ??= this.#java(OTHER_PROCESS);
    this.#other.child.stdin.write(`${words.join(" ")}\n`);
    return JSON.parse(await this.#other.line());
  }

  /** Runs talus view in a heap of 256 MiB. */
  async serve(world, ...options) {
    const server = this.#java("-Xmx256m", "dev.talus.cli.Main", "view", world, ...options);
    return { url: await server.line(), stop: server.stop, pid: server.child.pid };
  }

  /** A page in a profile of its own. */
  async newPage(width, height) {
    this.#browser ??= await chromium.launch({
      executablePath: findChromium(),
      args: [
        "--use-angle=swiftshader",
        "--enable-unsafe-swiftshader",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
      ],
    });
    return this.#browser.newPage({ viewport: { width, height } });
  }

  async close() {
    await this.#browser?.close();
    await Promise.all(this.#children.map((java) => java.stop()));
    rmSync(this.folder, { recursive: true });
  }
}
