/** Loads the WebAssembly module where that cannot be done on import. */

import { refuse } from "./check.js";
import { isLoaded, setModule } from "./engine.js";

let loading: Promise<void> | undefined;

/**
 * Loads the library. A page or a worker awaits this before any other call. Node has no need to.
 *
 * @param source The address of `riverrank.wasm` if it has been moved, or the compiled module.
 */
export async function init(source?: string | URL | WebAssembly.Module): Promise<void> {
  if (isLoaded()) return;
  // After a failure, the next call tries again.
  await (loading ??= load(source).finally(() => (loading = undefined)));
}

async function load(source: unknown = new URL("./riverrank.wasm", import.meta.url)): Promise<void> {
  setModule(source instanceof WebAssembly.Module ? source : await download(source));
}

async function download(address: unknown): Promise<WebAssembly.Module> {
  if (typeof address !== "string" && !(address instanceof URL)) {
    refuse(address, "the source", "an address or a WebAssembly.Module");
  }
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`status ${response.status}`);
    // Compiling from the stream would need every host to send the right media type.
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    throw new Error(`cannot load ${String(address)}: ${(cause as Error).message}`, { cause });
  }
}
