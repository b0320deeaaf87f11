// Controls that show one setting, and change it.
import type { ComponentChildren } from "preact";
import { RANGES } from "../generated/settings";
import { change } from "../work/actions";
import { DEFAULTS, type Settings } from "../work/schema";
import { settings } from "../work/state";
import { NumberField, type Options, Select, ShareField, Tick } from "./fields";

type NameOf<T> = { [N in keyof Settings]: Settings[N] extends T ? N : never }[keyof Settings];

interface NumberProps {
  name: NameOf<number | null> & keyof typeof RANGES;
  label: string;
  placeholder?: string;
  isShare?: boolean;
}

/** An empty field stands for the default. */
export function SettingNumber({ name, isShare, ...words }: NumberProps) {
  const Field = isShare ? ShareField : NumberField;
  return (
    <Field
      {...words}
      range={RANGES[name]}
      blank={DEFAULTS[name] ?? undefined}
      value={settings.value[name]}
      onChange={(value) => change({ [name]: value })}
    />
  );
}

interface SelectProps<N extends keyof Settings> {
  name: N;
  label: string;
  options: Options<Settings[N]>;
}

export function SettingSelect<N extends keyof Settings>({ name, ...rest }: SelectProps<N>) {
  const onChange = (value: Settings[N]) => change({ [name]: value });
  return <Select {...rest} value={settings.value[name]} onChange={onChange} />;
}

export function SettingTick(props: { name: NameOf<boolean>; children: ComponentChildren }) {
  return (
    <Tick checked={settings.value[props.name]} onChange={(isOn) => change({ [props.name]: isOn })}>
      {props.children}
    </Tick>
  );
}
