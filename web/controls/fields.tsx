import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { figure, marked, retyped } from "../format";

/** The numbers that a field takes, in the form of `RANGES`. */
interface Range {
  least: number;
  most: number;
  is_whole?: boolean;
  open_ends?: number[];
}

const ANY: Range = { least: -Infinity, most: Infinity };
export const WHOLE: Range = { ...ANY, is_whole: true };

interface NumberFieldProps {
  label: string;
  value: number | null;
  onChange: (value: number | null) => void;
  placeholder?: string;
  range?: Range;
  /** What an empty field stands for. */
  blank?: number;
  hideLabel?: boolean;
  /** A per cent sign may then be typed too. */
  isPerCent?: boolean;
}

function parse(text: string, isWhole = false): number | null {
  const tidy = retyped(text).replace("−", "-").replace(/\s/g, "");
  if (!tidy) return null;
  // The reader's mark is now a point. 1,500 has grouping, but 0,01 can only be a decimal.
  const isGrouped = (
    isWhole ? /^[1-9]\d{0,2}([,.]\d{3})+$/ : /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/
  ).test(tidy);
  return Number(isGrouped ? tidy.replace(isWhole ? /[,.]/g : /,/g, "") : tidy.replace(",", "."));
}

function faultIn(typed: number, { least, most, is_whole, open_ends = [] }: Range): string {
  if (is_whole && !Number.isInteger(typed)) return "Not a whole number";
  if (!Number.isFinite(typed)) return "Not a number";
  if (least <= typed && typed <= most && !open_ends.includes(typed)) return "";
  const lower = open_ends.includes(least)
    ? `above ${least || "zero"}`
    : `at least ${figure(least)}`;
  const upper = `${open_ends.includes(most) ? "below" : "at most"} ${figure(most)}`;
  return Number.isFinite(most) ? `Must be ${lower}, and ${upper}` : `Must be ${lower}`;
}

/** Keeps what was typed, but passes on only what is allowed: a fault goes when the field does. */
export function NumberField(props: NumberFieldProps) {
  const { label, value, onChange, placeholder, range = ANY, blank, hideLabel, isPerCent } = props;
  const [draft, setDraft] = useState<{ text: string; over: number | null; fault: string }>();
  const current = draft?.over === value ? draft : undefined;
  const id = useId();

  function onInput(text: string): void {
    const bare = isPerCent ? text.replace("%", "") : text;
    const parsed = parse(bare, range.is_whole) ?? blank ?? null;
    const fault = parsed === null ? "" : faultIn(parsed, range);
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
export function ShareField({ value, onChange, range = ANY, ...others }: NumberFieldProps) {
  const tidied = (number: number) => Number(number.toPrecision(10));
  const inPerCent = (share: number) => tidied(100 * share);
  const { least, most, open_ends } = range;
  return (
    <NumberField
      {...others}
      isPerCent
      range={{
        least: inPerCent(least),
        most: inPerCent(most),
        open_ends: open_ends?.map(inPerCent),
      }}
      value={value && inPerCent(value)}
      onChange={(typed) => onChange(typed && tidied(typed / 100))}
    />
  );
}

interface TextFieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  placeholder?: string;
  autofocus?: boolean;
  /** It may be in any script, and with "lines" have several lines. */
  prose?: "line" | "lines";
  /** Of a number: the mark that `value` has, whichever the reader sees and types. */
  decimal?: string | null;
}

export function TextField({
  label,
  value,
  onChange,
  prose,
  decimal = null,
  ...rest
}: TextFieldProps) {
  const shared = {
    ...rest,
    dir: prose && ("auto" as const),
    value: retyped(value, decimal),
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      onChange(retyped(currentTarget.value, decimal)),
  };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: either branch is its control
    <label class="field">
      <span>{label}</span>
      {prose === "lines" ? (
        <textarea class="prose" rows={2} {...shared} />
      ) : (
        <input type="text" autocomplete="off" {...shared} />
      )}
    </label>
  );
}

export type Options<T> = readonly (readonly [T, string])[];

interface SelectProps<T> {
  label: string;
  value: T;
  options: Options<T>;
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
