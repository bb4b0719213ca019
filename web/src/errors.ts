/** Puts the library's errors beside the fields that they are about. */

/** An error, in a form that can leave a worker. */
export interface Failure {
  message: string;
  field?: string;
  /** The messages of other fields that are at fault too. */
  others?: Record<string, string>;
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** The library names its options in camelCase, and its bounds by the type that holds them. What is quoted stays. */
const inWords = (message: string) =>
  message
    .replace(/"[^"]*"|\b[a-z]{3,}(?:[A-Z][a-z]+)+\b/g, (it) =>
      it.startsWith('"') ? it : it.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`),
    )
    .replace(/from 0 to \d{10,}/, "from 0 up");

export function failureOf(error: unknown): Failure {
  const { field, others } = (error ?? {}) as Partial<Failure>;
  return { message: inWords(messageOf(error)), field, others };
}

/** A call's value, or else its error's message. */
export function attempt<T>(call: () => T): { value?: T; error?: string } {
  try {
    return { value: call() };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

/** Gives the message to its field if that is one of those `shown`, or else to `other`. */
export function placeError<Field extends string>(
  failure: Failure | undefined,
  shown: readonly Field[],
): Partial<Record<Field | "other", string>> {
  const field = shown.find((it) => it === failure?.field) ?? "other";
  return { ...failure?.others, [field]: failure?.message } as Partial<
    Record<Field | "other", string>
  >;
}
