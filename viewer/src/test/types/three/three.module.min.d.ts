// The types of the file that the server takes from the WebJar.
export * from "three";
