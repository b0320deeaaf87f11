import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { marked, retyped } from "../format";
import type { Allowed } from "./allowed";

interface NumberFieldProps {
  label: string;
  value: number | null;
  onChange: (value: number | null) => void;
  placeholder?: string;
  isWhole?: boolean;
  allowed?: Allowed;
  /** What an empty field stands for. */
  blank?: number;
  hideLabel?: boolean;
  /** A per cent sign may then be typed too. */
  isPerCent?: boolean;
}

function parse(text: string, isWhole: boolean): number | null {
  const tidy = retyped(text).replace("−", "-").replace(/\s/g, "");
  if (!tidy) return null;
  // The reader's mark is now a point. 1,500 has grouping, but 0,01 can only be a decimal.
  const isGrouped = (
    isWhole ? /^[1-9]\d{0,2}([,.]\d{3})+$/ : /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/
  ).test(tidy);
  return Number(isGrouped ? tidy.replace(isWhole ? /[,.]/g : /,/g, "") : tidy.replace(",", "."));
}

/** Keeps what was typed, but passes on only what is allowed: a fault goes when the field does. */
export function NumberField({
  label,
  value,
  onChange,
  placeholder,
  isWhole = false,
  allowed,
  blank,
  hideLabel,
  isPerCent,
}: NumberFieldProps) {
  const [draft, setDraft] = useState<{ text: string; over: number | null; fault: string }>();
  const current = draft?.over === value ? draft : undefined;
  const id = useId();

  function faultIn(typed: number): string {
    if (isWhole && !Number.isInteger(typed)) return "Not a whole number";
    if (!Number.isFinite(typed)) return "Not a number";
    return allowed && !allowed.has(typed) ? `Must be ${allowed.words}` : "";
  }

  function onInput(text: string): void {
    const parsed = parse(isPerCent ? text.replace("%", "") : text, isWhole) ?? blank ?? null;
    const fault = parsed === null ? "" : faultIn(parsed);
    setDraft({ text, over: fault ? value : parsed, fault });
    if (!fault && parsed !== value) onChange(parsed);
  }

  return (
    <div class="field">
      <label for={id} class={hideLabel ? "unseen" : undefined}>
        {label}
      </label>
      <input
        id={id}
        type="text"
        autocomplete="off"
        placeholder={placeholder ?? blank?.toString()}
        value={current?.text ?? (value === blank ? "" : marked(value ?? ""))}
        aria-invalid={Boolean(current?.fault)}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      {current?.fault && (
        <small role="alert" class="invalid">
          {current.fault}; still using {marked(value ?? placeholder ?? "")}.
        </small>
      )}
    </div>
  );
}

/** A share, typed in per cent. */
export function ShareField({ value, onChange, ...others }: NumberFieldProps) {
  const tidied = (number: number) => Number(number.toPrecision(10));
  return (
    <NumberField
      {...others}
      isPerCent
      value={value && tidied(100 * value)}
      onChange={(typed) => onChange(typed && tidied(typed / 100))}
    />
  );
}

interface TextFieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  placeholder?: string;
  /** Of a number: the mark that `value` has, whichever the reader sees and types. */
  decimal?: string | null;
}

export function TextField({ label, value, onChange, placeholder, decimal = null }: TextFieldProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="text"
        autocomplete="off"
        placeholder={placeholder}
        value={retyped(value, decimal)}
        onInput={(event) => onChange(retyped(event.currentTarget.value, decimal))}
      />
    </label>
  );
}

interface SelectProps<T> {
  label: string;
  value: T;
  options: readonly (readonly [T, string])[];
  onChange: (value: T) => void;
  hideLabel?: boolean;
}

export function Select<const T>({ label, value, options, onChange, hideLabel }: SelectProps<T>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id} class={hideLabel ? "unseen" : undefined}>
        {label}
      </label>
      <select
        id={id}
        value={options.findIndex(([option]) => option === value)}
        onChange={(event) => {
          const chosen = options[event.currentTarget.selectedIndex];
          if (chosen) onChange(chosen[0]);
        }}
      >
        {options.map(([, text], index) => (
          <option key={text} value={index}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

export const named = <T extends string>(names: readonly T[]) =>
  names.map((name) => [name, name] as const);

interface TickProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ComponentChildren;
}

export function Tick({ checked, onChange, children }: TickProps) {
  return (
    <label class="tick">
      <input
        type="checkbox"
        checked={checked}
        onChange={(e) => onChange(e.currentTarget.checked)}
      />
      <span>{children}</span>
    </label>
  );
}

export const toggled = <T,>(items: T[], item: T, isIn: boolean) =>
  items.filter((other) => other !== item).concat(isIn ? [item] : []);
