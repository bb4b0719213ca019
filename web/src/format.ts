/** Numbers as text, and back. */

const formatter = (options: Intl.NumberFormatOptions): ((value: number) => string) => {
  const format = new Intl.NumberFormat("en", options);
  return (value) => format.format(value);
};
const places = (digits: number) => ({
  minimumFractionDigits: digits,
  maximumFractionDigits: digits,
});

export const count = formatter({ maximumFractionDigits: 2 });
export const amount = formatter({ ...places(2), signDisplay: "negative" });
export const amountBelow = formatter({ ...places(2), roundingMode: "floor" });
export const amountAbove = formatter({ ...places(2), roundingMode: "ceil" });
export const signed = formatter({ ...places(2), signDisplay: "exceptZero" });
export const rate = formatter({ ...places(1), signDisplay: "exceptZero" });
export const percent = formatter({ style: "percent", ...places(1) });
export const finePercent = formatter({ style: "percent", ...places(2) });
export const significant = formatter({ maximumSignificantDigits: 3 });

export const plural = (number: number, noun: string): string =>
  `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

/**
 * A field's number, with a point or a decimal comma. Other text, such as the unclear `1,500`, is passed on as it is, for
 * the library to refuse in its own words.
 */
export const toNumber = (text: string): number =>
  /^\s*-?(\d+\.?\d*|\.\d+|\d+,\d\d?)\s*$/.test(text)
    ? Number(text.replace(",", "."))
    : (text as unknown as number);

/** An action as a step of a line, such as `raise to 7.5`. */
export const stepOf = ({ action, to }: { action: string; to?: number }): string =>
  to === undefined ? action : `${action === "raise" ? "raise to" : action} ${to}`;

/** An empty field is an option that is left out. */
export const unlessEmpty = <T>(text: string, read: (text: string) => T): T | undefined =>
  text.trim() ? read(text.trim()) : undefined;
