import { call } from "../server.js";

/** @typedef {{id: string, x: number, y: number, z: number, radius: number}} Sphere Holds a placement. */

/** @typedef {{id: string, mesh: string, triangles: number, matrix: number[]}} Pose */

/** @typedef {Sphere & {pose?: Pose, fresh?: boolean}} Entry A stale pose is drawn until the new one comes. */

const ENTRY_BYTES = 32;

/** Where every placement is, and the poses of those that have been asked for. */
export class Catalogue {
  /** @type {Map<string, Entry>} */
  entries = new Map();

  async reload() {
    const data = new DataView(await call("catalogue"));
    const old = this.entries;
    this.entries = new Map();
    for (let at = 0; at < data.byteLength; at += ENTRY_BYTES) {
      const id = String(data.getBigInt64(at, true));
      this.entries.set(id, {
        id,
        x: data.getFloat64(at + 8, true),
        y: data.getFloat64(at + 16, true),
        z: data.getFloat32(at + 24, true),
        radius: data.getFloat32(at + 28, true),
        pose: old.get(id)?.pose,
      });
    }
  }

  /** @param {import("../feed.js").News} news */
  async apply({ placed, removed }) {
    if (!placed) return this.reload();
    removed.forEach((id) => this.entries.delete(id));
    // A new object, so that a reply which is already on its way cannot pass for fresh.
    placed.forEach((sphere) => this.entries.set(sphere.id, { ...sphere, pose: this.entries.get(sphere.id)?.pose }));
  }

  /** @param {Entry[]} entries */
  async loadPoses(entries) {
    /** @type {Pose[]} */
    const poses = await call("placements", { ids: entries.map((entry) => entry.id) });
    const byId = new Map(poses.map((pose) => [pose.id, pose]));
    for (const entry of entries) {
      entry.pose = byId.get(entry.id);
      entry.fresh = true;
      // One that has moved again meanwhile takes this pose too, or it would never be seen to move.
      const current = this.entries.get(entry.id);
      if (current && entry.pose) current.pose = entry.pose;
      else if (current === entry) this.entries.delete(entry.id);
    }
  }
}
