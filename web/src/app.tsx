/** The frame around the tools: their links, their fields and the address. */

import type { FunctionComponent } from "preact";
import { useEffect, useErrorBoundary, useLayoutEffect, useState } from "preact/hooks";

import { attempt, messageOf } from "./errors";
import { EXAMPLES, type Name } from "./forms";
import { useWindowEvent } from "./parts/use-window-event";
import { GROUPS, isTool, TOOLS } from "./tools";
import { type Form, formOf, toHash, toolOf, type ToolProps } from "./url";

/** Browsers limit how often the address may change. */
const ADDRESS_DELAY_MS = 150;

interface State {
  current: Name;
  /** Of the tools opened so far. They stay mounted, so that a solve goes on behind another. */
  forms: Partial<Record<Name, Form>>;
}

export function toolInAddress(): Name {
  const name = toolOf(location.hash);
  return isTool(name) ? name : "equity";
}

/** The address has only the tool in view, so the others' spots are kept with the tab, for a reload. */
const kept = (name: Name) =>
  formOf(attempt(() => sessionStorage.getItem(name)).value ?? "", EXAMPLES[name]);

function followAddress({ forms }: Pick<State, "forms">): State {
  const current = toolInAddress();
  const given =
    toolOf(location.hash) === current ? formOf(location.hash, EXAMPLES[current]) : undefined;
  const form = given ?? forms[current] ?? kept(current) ?? EXAMPLES[current];
  return { current, forms: { ...forms, [current]: form } };
}

/** Always with a query, since an address with none means the tool as it was left. */
const addressOf = (name: Name, form: Form = {}) => toHash(name, form).replace(/^[^?]*$/, "$&?");

/** A fault in one tool leaves the others working. */
function Tool({ name, ...props }: ToolProps<Form> & { name: Name }) {
  const [{ View, failure }, setLoaded] = useState<{
    View?: FunctionComponent<ToolProps<Form>>;
    failure?: unknown;
  }>({});
  const [error = failure] = useErrorBoundary() as [unknown, unknown];
  useEffect(() => {
    TOOLS[name].load().then(
      (module) => setLoaded({ View: module.default as unknown as typeof View }),
      (failure: unknown) => setLoaded({ failure }),
    );
  }, []);
  if (error) return <p class="error">this tool has stopped: {messageOf(error)}</p>;
  return View ? <View {...props} /> : null;
}

function CopyLink({ hash }: { hash: string }) {
  const [outcome, setOutcome] = useState<{ hash: string; text: string }>();
  const copy = async () => navigator.clipboard.writeText(new URL(hash, location.href).href);
  const say = (text: string) => () => setOutcome({ hash, text });
  return (
    <button
      type="button"
      class="copy"
      aria-live="polite"
      onClick={() => void copy().then(say("Copied"), say("Copy the address"))}
    >
      {outcome?.hash === hash ? outcome.text : "Copy link"}
    </button>
  );
}

export function App() {
  const [{ current, forms }, setState] = useState(() => followAddress({ forms: {} }));
  const hash = addressOf(current, forms[current]);

  useWindowEvent("hashchange", () => setState(followAddress));
  useLayoutEffect(() => {
    document.title = `${TOOLS[current].title} · riverrank`;
    attempt(() => sessionStorage.setItem(current, hash));
    const timer = setTimeout(() => history.replaceState(null, "", hash), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [hash, forms]);
  useLayoutEffect(() => scrollTo(0, 0), [current]);

  const editor = (name: Name) => (changes: Partial<Form>, entry?: "new entry") => {
    if (entry) {
      history.replaceState(null, "", hash);
      history.pushState(null, "", addressOf(name, { ...forms[name], ...changes } as Form));
    }
    setState((old) => ({
      ...old,
      forms: { ...old.forms, [name]: { ...old.forms[name], ...changes } },
    }));
  };
  const link = (name: Name, title: string, isCurrent: boolean) => (
    <a href={`#${name}`} aria-current={isCurrent ? "page" : undefined}>
      {title}
    </a>
  );
  const [group, ...siblings] = GROUPS.find((it) => it.includes(current, 1)) ?? [""];

  return (
    <>
      <header>
        <span class="brand">riverrank</span>
        <nav aria-label="Tools">
          {GROUPS.map(([title, first]) => link(first, title, title === group))}
        </nav>
        <CopyLink hash={hash} />
      </header>
      <main>
        <h1 class="unseen">{TOOLS[current].title}</h1>
        {siblings.length > 1 && (
          <nav class="switch" aria-label={group}>
            {siblings.map((name) => link(name, TOOLS[name].title, name === current))}
          </nav>
        )}
        {(Object.entries(forms) as [Name, Form][]).map(([name, form]) => (
          <div key={name} class="tool" hidden={name !== current}>
            <Tool name={name} form={form} edit={editor(name)} />
          </div>
        ))}
      </main>
      <footer>Everything is worked out in this browser. Nothing is sent anywhere.</footer>
    </>
  );
}
