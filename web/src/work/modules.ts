/** The library's two builds. Each is fetched when it is first needed, and compiled once for all the workers. */

import full from "../../../bindings/js/dist/riverrank.wasm?url";
import light from "../../generated/light.wasm?url";

/** The light build has cards, ranges and equity, which is all that the page's own thread uses. */
const ADDRESSES = { light, full };
export type Build = keyof typeof ADDRESSES;

const modules: Partial<Record<Build, Promise<WebAssembly.Module>>> = {};

async function compile(build: Build): Promise<WebAssembly.Module> {
  try {
    const response = await fetch(ADDRESSES[build]);
    if (!response.ok) throw new Error(`status ${response.status}`);
    // Compiling from the stream would need every host to send the right media type.
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    modules[build] = undefined;
    throw new Error(`cannot load ${ADDRESSES[build]}: ${(cause as Error).message}`, { cause });
  }
}

export const moduleOf = (build: Build) => (modules[build] ??= compile(build));
