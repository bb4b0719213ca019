/** The user's history files, which are kept on this device until they are cleared. */

import { del, get, set } from "idb-keyval";
import { useEffect, useState } from "preact/hooks";

import { messageOf } from "../errors";
import { useLeaveWarning } from "../parts/use-window-event";
import type { NamedFile } from "./hands";
import { FILES } from "./stored";

/** A file that changes on disk can no longer be read, so its bytes are copied at once. */
async function copied({ name, file }: NamedFile): Promise<NamedFile> {
  try {
    return { name, file: new Blob([await file.arrayBuffer()]) };
  } catch (cause) {
    throw new Error(`cannot read ${name}: ${messageOf(cause)}`, { cause });
  }
}

/** A hand is found again by its file's name, so a second `log.csv` becomes `log.csv (2)`. */
function withOwnNames(files: NamedFile[]): NamedFile[] {
  const taken = new Set<string>();
  return files.map((file) => {
    let name = file.name;
    for (let number = 2; taken.has(name); number++) name = `${file.name} (${number})`;
    taken.add(name);
    return { ...file, name };
  });
}

export function useFiles() {
  const [files, setFiles] = useState<NamedFile[]>([]);
  const [errors, setErrors] = useState<string[]>([]);
  const [tasks, setTasks] = useState(1);
  const [isUnsaved, setUnsaved] = useState(false);
  const [state] = useState(() => ({ files, queue: Promise.resolve() }));

  /** Changes take turns, so that none is made to a list that another is about to replace. */
  function change(edit: (old: NamedFile[]) => NamedFile[] | Promise<NamedFile[]>) {
    setTasks((count) => count + 1);
    state.queue = state.queue
      .then(async () => {
        setFiles((state.files = await edit(state.files)));
        await (state.files.length > 0 ? set(FILES, state.files) : del(FILES));
        setUnsaved(false);
      })
      .catch(() => setUnsaved(state.files.length > 0))
      .finally(() => setTasks((count) => count - 1));
  }

  useEffect(() => {
    state.queue = get<NamedFile[]>(FILES)
      .then((stored = []) => setFiles((state.files = stored)))
      .catch(() => undefined)
      .finally(() => setTasks((count) => count - 1));
  }, []);
  useLeaveWarning(isUnsaved);

  const add = (chosen: NamedFile[]) =>
    change(async (old) => {
      const copies = await Promise.allSettled(chosen.map(copied));
      const failures = copies.flatMap((it) =>
        it.status === "rejected" ? messageOf(it.reason) : [],
      );
      setErrors(chosen.length > 0 ? failures : ["there were no files in that"]);
      const read = copies.flatMap((it) => (it.status === "fulfilled" ? it.value : []));
      return withOwnNames([...old, ...read]);
    });

  return {
    ...{ files, errors, isUnsaved, add },
    isBusy: tasks > 0,
    fail: (error: unknown) => setErrors([messageOf(error)]),
    setEncoding: (names: string[], encoding: string) =>
      change((old) => old.map((it) => (names.includes(it.name) ? { ...it, encoding } : it))),
    remove: (name: string) => change((old) => old.filter((it) => it.name !== name)),
    clear: () => {
      setErrors([]);
      change(() => []);
    },
  };
}
