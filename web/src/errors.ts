/** Puts the library's errors beside the fields that they are about. */

import type { RequestError } from "riverrank";

/** An error, in a form that can leave a worker. */
export interface Failure {
  message: string;
  field?: string;
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

export const failureOf = (error: unknown): Failure => ({
  message: messageOf(error),
  field: (error as RequestError | undefined)?.field,
});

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
  return { [field]: failure?.message } as Partial<Record<Field | "other", string>>;
}
