/** Turns arguments into plain data. Nothing is coerced, and the library checks what they mean. */

/** Returns an argument as the module reads it, or throws an error that calls it `name`. */
export type Check<T> = (value: unknown, name: string) => T;

/** A percentage with its sign, since 0.5 alone could mean either 0.5% or 50%. */
export type Percent = `${number}%` | (string & {});

/** Stacks or prizes: numbers, or text such as `"$1,250.50 $800"`. */
export type Amounts = string | number | ArrayLike<number | string>;

/** As for a line of the program's input. */
const MAX_TEXT = 2 ** 20;

/** More than any list of cards, players, sizes or weights can use. */
const MAX_ITEMS = 10_000;

const MAX_QUOTED = 60;

export function refuse(value: unknown, name: string, expected: string, kind = TypeError): never {
  const error = new kind(`${name} must be ${expected}, not ${describe(value)}`);
  throw Object.assign(error, { field: name });
}

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, MAX_QUOTED));
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value === "object" && value !== null) return `an object of type ${typeName(value)}`;
  return String(value);
}

/** Unlike `instanceof`, this holds for a value from another frame or test sandbox. */
export const typeName = (value: unknown): string =>
  Object.prototype.toString.call(value).slice("[object ".length, -1);

export const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

export const text: Check<string> = (value, name) => {
  if (typeof value !== "string") refuse(value, name, "text");
  if (value.length > MAX_TEXT) throw new RangeError(`${name} is longer than the limit of 1 MiB`);
  return value.toWellFormed();
};

export const flag: Check<boolean> = (value, name) =>
  typeof value === "boolean" ? value : refuse(value, name, "true or false");

function numberThat(expected: string, holds: (value: number) => boolean): Check<number> {
  return (value, name) => {
    if (typeof value !== "number") refuse(value, name, expected);
    return holds(value) ? value : refuse(value, name, expected, RangeError);
  };
}

export const number = numberThat("a finite number", Number.isFinite);

export const share = numberThat("a number from 0 to 1", (value) => value >= 0 && value <= 1);

export const wholeUpTo = (most: number): Check<number> =>
  numberThat(
    `a whole number from 0 to ${most}`,
    (value) => Number.isInteger(value) && value >= 0 && value <= most,
  );

export const seed = wholeUpTo(Number.MAX_SAFE_INTEGER);

export const randomSeed = (): number => Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);

export const callback: Check<(value: unknown) => unknown> = (value, name) =>
  typeof value === "function" ? (value as () => unknown) : refuse(value, name, "a function");

export const bytes: Check<Uint8Array> = (value, name) => {
  if (typeName(value) === "ArrayBuffer") return new Uint8Array(value as ArrayBuffer);
  if (typeName(value) === "Uint8Array") return value as Uint8Array;
  return refuse(value, name, "a Uint8Array or an ArrayBuffer");
};

export function listOf<T>(item: Check<T>): Check<T[]> {
  return (value, name) => {
    if (!isList(value)) refuse(value, name, "an array");
    if (value.length > MAX_ITEMS) throw new RangeError(`${name} has over ${MAX_ITEMS} items`);
    return Array.from(value, (each, index) => item(each, `${name}[${index}]`));
  };
}

/** One text, or several. */
export const texts: Check<string[]> = (value, name) =>
  isList(value) ? listOf(text)(value, name) : [text(value, name)];

type Checks = Record<string, Check<unknown>>;
export type Checked<C extends Checks> = { [Name in keyof C]?: ReturnType<C[Name]> };

/** Text, a number, a flag or a list of those: what JSON carries unchanged. */
export const plain: Check<unknown> = (value, name) => {
  if (isList(value)) return listOf(isList(value[0]) ? text : plain)(value, name);
  if (typeof value === "string") return text(value, name);
  if (typeof value === "number") return number(value, name);
  return typeof value === "boolean" ? value : refuse(value, name, "text, a number or a list");
};

/**
 * Splits an object of options into those that have `checks` here, and the fields of a request, which
 * the library checks. One that is `undefined` counts as not given.
 */
export function options<C extends Checks>(
  given: unknown,
  checks: C,
): [Checked<C>, Record<string, unknown>] {
  if (typeName(given) !== "Object") refuse(given, "the options", "an object");
  const [own, fields]: [[string, unknown][], [string, unknown][]] = [[], []];
  for (const name in given as object) {
    const value = (given as Record<string, unknown>)[name];
    const check = Object.hasOwn(checks, name) ? checks[name] : undefined;
    if (/[^a-z]/i.test(name))
      throw new TypeError(`${describe(name)} is not an option: they are in camelCase`);
    if (value === undefined) continue;
    if (check) own.push([name, check(value, name)]);
    else fields.push([name.replace(/[A-Z]/g, (it) => `_${it.toLowerCase()}`), plain(value, name)]);
  }
  return [Object.fromEntries(own) as Checked<C>, Object.fromEntries(fields)];
}

/** An object of options that all have `checks` here. */
export function only<C extends Checks>(given: unknown, checks: C): Checked<C> {
  const [own, fields] = options(given, checks);
  const [unknown] = Object.keys(fields);
  if (unknown === undefined) return own;
  throw new TypeError(
    `${describe(unknown)} is not an option: use ${Object.keys(checks).join(", ")}`,
  );
}

export const CALLBACKS = { onProgress: callback, onNote: callback };
