/** The files of a drop, and of any folders in it. */

import type { NamedFile } from "../work/hands";

/** As for the program, a folder's hidden files and backups are skipped. */
export const isWanted = ({ name }: NamedFile) => !/\/\.|\/.*(~|\.bak)$/.test(name);

/** Whether a hand's or an error's `place` is this file, or a file in this zip. */
export const holds = ({ name }: NamedFile, place: string) =>
  place === name || place.startsWith(`${name}/`);

async function filesIn(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) =>
      (entry as FileSystemFileEntry).file(...settle),
    );
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const [reader, files] = [(entry as FileSystemDirectoryEntry).createReader(), [] as NamedFile[][]];
  // A folder is listed a part at a time.
  for (;;) {
    const part = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (part.length === 0) return files.flat();
    files.push(...(await Promise.all(part.map(filesIn))));
  }
}

export function droppedFiles(item: DataTransferItem): Promise<NamedFile[]> {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  return entry?.isDirectory
    ? filesIn(entry)
    : Promise.resolve(file ? [{ name: file.name, file }] : []);
}
