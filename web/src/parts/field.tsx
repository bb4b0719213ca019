/** Labelled fields, each with its error beside it. */

import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

export interface FieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  error?: string;
  notes?: readonly string[];
}

interface TextProps extends FieldProps {
  placeholder?: string;
  /** A text area keeps the line ends of what is pasted, and grows to fit. */
  isMultiline?: boolean;
  isNumber?: boolean;
  /** Whether the caller shows the error and the notes, so that only a screen reader needs them here. */
  hasMessagesApart?: boolean;
  /** Goes beside the label. */
  aside?: ComponentChildren;
  /** Goes beside the text. */
  children?: ComponentChildren;
}

export function TextField(props: TextProps) {
  const { label, value, onChange, error, placeholder } = props;
  const id = useId();
  const shared = {
    id,
    value,
    placeholder,
    onInput: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
    spellcheck: false,
    autocomplete: "off",
    autocapitalize: "off",
    "aria-invalid": Boolean(error),
    "aria-describedby": `${id}-messages`,
  } as const;
  return (
    <div class="field">
      <div class="label">
        <label for={id}>{label}</label>
        {props.aside}
      </div>
      <div class="control">
        {props.isMultiline ? (
          <textarea rows={1} {...shared} />
        ) : (
          <input type="text" inputMode={props.isNumber ? "decimal" : "text"} {...shared} />
        )}
        {props.children}
      </div>
      <div hidden={props.hasMessagesApart}>
        <Messages id={`${id}-messages`} error={error} notes={props.notes} />
      </div>
    </div>
  );
}

/** `choices` has the text of each value. A value from the address may be none of them. */
export function Select(props: FieldProps & { choices: Record<string, string> }) {
  const { label, value, onChange, error, choices } = props;
  const id = useId();
  const all = Object.hasOwn(choices, value) ? choices : { ...choices, [value]: value };
  return (
    <div class="field">
      <div class="label">
        <label for={id}>{label}</label>
      </div>
      <select
        id={id}
        value={value}
        onChange={(event) => onChange(event.currentTarget.value)}
        aria-describedby={`${id}-messages`}
      >
        {Object.entries(all).map(([choice, text]) => (
          <option key={choice} value={choice}>
            {text}
          </option>
        ))}
      </select>
      <Messages id={`${id}-messages`} error={error} />
    </div>
  );
}

/** A field that is ticked when it is not empty. */
export function Check({ label, value, onChange, error }: FieldProps) {
  return (
    <div>
      <label class="check">
        <input
          type="checkbox"
          checked={Boolean(value)}
          onChange={() => onChange(value ? "" : "yes")}
        />
        {label}
      </label>
      <Messages error={error} />
    </div>
  );
}

/** Gives the props of each of a tool's text fields. */
export function fieldsOf<Name extends string>(
  form: Record<Name, string>,
  edit: (changes: Partial<Record<Name, string>>) => void,
  errors: Partial<Record<NoInfer<Name>, string>>,
) {
  return (name: Name, label: string): FieldProps => ({
    label,
    value: form[name],
    onChange: (text) => edit({ [name]: text } as Record<Name, string>),
    error: errors[name],
  });
}

/** Fields that are seldom needed. They open when one of them is `used`, and only the user closes them. */
export function More({
  title,
  used,
  children,
}: {
  title: string;
  used: FieldProps[];
  children: ComponentChildren;
}) {
  const box = useRef<HTMLDetailsElement>(null);
  const [isUsed, hasError] = [used.some((it) => it.value), used.some((it) => it.error)];
  useLayoutEffect(() => {
    if (box.current && (isUsed || hasError)) box.current.open = true;
  }, [isUsed, hasError]);
  return (
    <details ref={box}>
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}

export function Messages(props: { id?: string; error?: string; notes?: readonly string[] }) {
  return (
    <div id={props.id} class="messages" aria-live="polite">
      {props.error && <p class="error">{props.error}</p>}
      {props.notes?.map((note) => (
        <p class="note">{note}</p>
      ))}
    </div>
  );
}

interface FileButtonProps {
  label: string;
  kind: "file" | "files" | "folder";
  disabled?: boolean;
  onFiles: (files: File[]) => void;
}

export function FileButton({ label, kind, disabled, onFiles }: FileButtonProps) {
  const take = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    onFiles([...(input.files ?? [])]);
    // Otherwise the same file could not be chosen again.
    input.value = "";
  };
  const flags = { multiple: kind === "files", webkitdirectory: kind === "folder" };
  // An input that is really disabled would lose the focus.
  const block = (event: Event) => disabled && event.preventDefault();
  return (
    <label class="button" aria-disabled={disabled}>
      {label}
      <input
        type="file"
        class="unseen"
        aria-disabled={disabled}
        onClick={block}
        onChange={take}
        {...flags}
      />
    </label>
  );
}
