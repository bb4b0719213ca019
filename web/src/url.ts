/** A tool's fields in the address, as in `#board?range=15%25&board=Kh7h2c`. */

import type { Forms, Name } from "./forms";

/** The fields of a tool, exactly as they were typed. */
export type Form = Record<string, string | string[]>;

export interface ToolProps<Fields extends Form> {
  form: Fields;
  /** With "new entry", the browser's Back button undoes the edit. */
  edit: (changes: Partial<Fields>, history?: "new entry") => void;
}

export function toHash(tool: string, form: Partial<Form>): string {
  const pairs = Object.entries(form).flatMap(([name, value = ""]) =>
    (typeof value === "string" ? [value].filter(Boolean) : value).map((text) => [name, text]),
  );
  const query = String(new URLSearchParams(pairs)).replaceAll("+", "%20");
  return query ? `#${tool}?${query}` : `#${tool}`;
}

/** The link with which one tool hands a spot to another. The fields that it leaves out are empty. */
export const linkTo = <Tool extends Name>(tool: Tool, fields: Partial<Forms[Tool]>): string =>
  toHash(tool, fields);

export const toolOf = (hash: string): string => /^#([^?]*)/.exec(hash)?.[1] ?? "";

const RANGE_FIELD = /(?<=[?&](?:player|range|oop|ip)=)[^&]*/g;

/**
 * In an address `+` means a space, as in `QQ%2B%2C+AKs`. But one that ends a term of a range, as in
 * `QQ+,AKs`, was typed as a plus.
 */
const withPluses = (range: string) =>
  range.replace(/(?<=[2-9TJQKAX]{2}[so]?)\+(?=$|[,:;]|%20)/gi, "%2B");

/** The fields that `example` has, if the address gives any. Those that it leaves out are empty. */
export function formOf(hash: string, example: Form): Form | undefined {
  if (!hash.includes("?")) return undefined;
  const query = new URLSearchParams(hash.slice(hash.indexOf("?")).replace(RANGE_FIELD, withPluses));
  const read = (name: string) =>
    Array.isArray(example[name]) ? query.getAll(name) : (query.get(name) ?? "");
  return Object.fromEntries(Object.keys(example).map((name) => [name, read(name)]));
}
