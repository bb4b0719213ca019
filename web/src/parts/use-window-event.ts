/** Listens to the window. */

import { useLayoutEffect, useRef } from "preact/hooks";

import type { REVIEWS } from "../work/stored";

type Events = WindowEventMap & Record<typeof REVIEWS, Event>;

/** The handler is always the latest render's. A plain effect waits for a paint, and an event can come before that. */
export function useWindowEvent<Type extends keyof Events>(
  type: Type,
  handle: (event: Events[Type]) => void,
): void {
  const latest = useRef(handle);
  latest.current = handle;
  useLayoutEffect(() => {
    const listen = (event: Event) => latest.current(event as Events[Type]);
    addEventListener(type, listen);
    return () => removeEventListener(type, listen);
  }, [type]);
}

/** Has the browser ask before it leaves the page. */
export const useLeaveWarning = (hasWorkToLose: boolean): void =>
  useWindowEvent("beforeunload", (event) => hasWorkToLose && event.preventDefault());
