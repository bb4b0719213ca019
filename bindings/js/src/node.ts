/** The entry point in Node, which loads the WebAssembly module on import. */

import { readFileSync } from "node:fs";

import { setModule } from "./engine.js";

setModule(new WebAssembly.Module(readFileSync(new URL("./riverrank.wasm", import.meta.url))));

export * from "./index.js";
