interface Props {
  label: string;
  value: string;
  onSearch: (changes: { search: string }) => void;
  className: string;
}

export function SearchBox({ label, value, onSearch, className }: Props) {
  return (
    <input
      type="search"
      class={className}
      aria-label={label}
      placeholder="Search"
      value={value}
      onInput={({ currentTarget }) => onSearch({ search: currentTarget.value })}
    />
  );
}
