import type { Signal } from "@preact/signals";
import { change } from "../work/actions";
import { notKept } from "../work/session";
import { dropped, remark, trouble, work } from "../work/state";
import { RememberingBanners } from "./Remembering";

/** What happened to the work itself, above both the inputs and the results. */
export function Banners() {
  return (
    <>
      <Dismissible message={trouble} level="error" />
      <Dismissible message={remark} level="info" />
      <Dropped />
      <RememberingBanners />
      {work.value.isStandIn && work.value.data.example && (
        <p class="notice warning banner" role="status">
          This was shared without its rows, so the Sacramento sample has replaced them. These are
          not the sender's results.
        </p>
      )}
      {notKept.value && (
        <p class="notice warning banner" role="alert">
          This browser's storage is full or turned off, so a reload would lose {notKept.value}. Use
          Save to keep it.
        </p>
      )}
    </>
  );
}

function Dismissible({ message, level }: { message: Signal<string | null>; level: string }) {
  if (!message.value) return null;
  return (
    <div class={`notice ${level} banner`} role={level === "error" ? "alert" : "status"}>
      <span>{message.value}</span>
      <button
        type="button"
        onClick={() => {
          message.value = null;
        }}
      >
        Dismiss
      </button>
    </div>
  );
}

function Dropped() {
  if (!dropped.value) return null;
  const { message, fixes } = dropped.value;
  return (
    <div class="notice info banner" role="status">
      <span>{message}</span>
      {[...fixes, { label: "Dismiss", change: null }].map((fix) => (
        <button
          key={fix.label}
          type="button"
          onClick={() => {
            dropped.value = null;
            if (fix.change) change(fix.change);
          }}
        >
          {fix.label}
        </button>
      ))}
    </div>
  );
}
