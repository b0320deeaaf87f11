import { useState } from "preact/hooks";
import { figure } from "../format";

interface Props {
  noun: string;
  count: number;
  size: number;
  page: number;
  onPage: (page: number) => void;
}

export function Pager({ noun, count, size, page, onPage }: Props) {
  if (count <= size && page === 0) return null;
  const last = Math.min(count, (page + 1) * size);
  return (
    <div class="row pager">
      <button type="button" disabled={page === 0} onClick={() => onPage(page - 1)}>
        Previous<span class="unseen"> {noun}</span>
      </button>
      <span>
        {figure(Math.min(page * size + 1, last))}–{figure(last)} of {figure(count)}
      </span>
      <button type="button" disabled={last === count} onClick={() => onPage(page + 1)}>
        Next<span class="unseen"> {noun}</span>
      </button>
    </div>
  );
}

export function usePaged<T>(items: T[], size: number, noun: string) {
  const [wanted, setPage] = useState(0);
  const page = wanted * size < items.length ? wanted : 0;
  return {
    shown: items.slice(page * size, (page + 1) * size),
    pager: <Pager noun={noun} count={items.length} size={size} page={page} onPage={setPage} />,
  };
}
