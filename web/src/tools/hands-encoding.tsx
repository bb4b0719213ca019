/** Hand histories: the choice of an encoding, for the files that are not UTF-8. */

import { holds } from "../parts/dropped-files";
import { Select } from "../parts/field";
import type { NamedFile } from "../work/hands";

const ENCODINGS = {
  "utf-8": "UTF-8",
  "windows-1252": "Western European (Windows-1252)",
  "windows-1250": "Central European (Windows-1250)",
  "windows-1251": "Cyrillic (Windows-1251)",
  "windows-1253": "Greek (Windows-1253)",
  "windows-1254": "Turkish (Windows-1254)",
  "windows-1257": "Baltic (Windows-1257)",
  gbk: "Simplified Chinese (GBK)",
  big5: "Traditional Chinese (Big5)",
  shift_jis: "Japanese (Shift JIS)",
  "euc-kr": "Korean (EUC-KR)",
  "utf-16le": "UTF-16",
};

interface EncodingProps {
  files: NamedFile[];
  /** The first error of each file that has bytes which are not valid text. */
  errors: Record<string, string>;
  onChoose: (names: string[], encoding: string) => void;
}

export function EncodingChoice({ files, errors, onChoose }: EncodingProps) {
  const concerned = files.filter(
    (it) => it.encoding ?? Object.keys(errors).some((place) => holds(it, place)),
  );
  const [first] = concerned;
  if (!first) return null;
  const names = concerned.map(({ name }) => name);
  return (
    <Select
      label={`Text encoding of ${names.length > 1 ? `${names.length} files` : first.name}`}
      choices={ENCODINGS}
      value={first.encoding ?? "utf-8"}
      onChange={(encoding) => onChoose(names, encoding)}
      error={Object.values(errors)[0]}
    />
  );
}
