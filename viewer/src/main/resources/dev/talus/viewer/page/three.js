// The server takes this file from three.js's WebJar.
export * from "./three/three.module.min.js";
