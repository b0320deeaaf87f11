import { type Action, dismissal, Message } from "../controls/Message";
import type { Fix } from "../generated/replies";
import { change } from "../work/actions";
import { notKept } from "../work/session";
import { dropped, remark, trouble, work } from "../work/state";
import { RememberingBanners } from "./Remembering";

/** What happened to the work itself, above both the inputs and the results. */
export function Banners() {
  const fixes = (dropped.value?.fixes ?? []).map((fix): Action => [fix.label, () => take(fix)]);
  return (
    <div class="banners screen-only">
      <Message level="error" actions={[dismissal(trouble)]}>
        {trouble.value}
      </Message>
      <Message level="info" actions={[dismissal(remark)]}>
        {remark.value}
      </Message>
      <Message level="info" actions={[...fixes, dismissal(dropped)]}>
        {dropped.value?.message}
      </Message>
      <RememberingBanners />
      {work.value.isStandIn && work.value.data.example && (
        <Message level="warning">
          This was shared without its rows, so the Sacramento sample has replaced them. These are
          not the sender's results.
        </Message>
      )}
      {notKept.value && (
        <Message level="warning" isAlert>
          This browser's storage is full or turned off, so a reload would lose {notKept.value}. Use
          Save to keep it.
        </Message>
      )}
    </div>
  );
}

function take(fix: Fix): void {
  dropped.value = null;
  change(fix.change);
}
