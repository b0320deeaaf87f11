// The offer to remember work on this device, and the work that is remembered.

import { useEffect } from "preact/hooks";
import { Dialog } from "../controls/Dialog";
import { Tick } from "../controls/fields";
import { type Action, dismissal, Message } from "../controls/Message";
import { fitted } from "../engine/queries";
import {
  chooseRemembering,
  forget,
  hasFailed,
  isRemembering,
  MOST_PIECES,
  openPiece,
  type Piece,
  pieces,
  refreshPieces,
  resumed,
} from "../work/remembering";
import { data, isOwn, list, work } from "../work/state";

const MOST_OFFERED = 3;
const ANSWERS: Action[] = [
  ["Remember it", () => chooseRemembering(true)],
  ["No", () => chooseRemembering(false)],
];

const when = ({ changedAt }: Piece) =>
  new Date(changedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export function RememberingBanners() {
  const hasOwnData = (isOwn(data.value) || isOwn(list.value)) && Boolean(fitted.value?.reply.value);
  return (
    <>
      {isRemembering.value === null && hasOwnData && (
        <Message level="info" actions={ANSWERS}>
          Closing this tab ends your work. Remember it on this device, if nobody else uses it?
        </Message>
      )}
      {resumed.value?.id === work.value.piece && <Resumed piece={resumed.value} />}
      {hasFailed.value && (
        <Message level="warning" isAlert>
          This browser's storage is full or turned off, so this work is not remembered. Use Save to
          keep it.
        </Message>
      )}
    </>
  );
}

function Resumed({ piece }: { piece: Piece }) {
  const others = pieces.value.filter(({ id }) => id !== piece.id).slice(0, MOST_OFFERED);
  const openings = others.map(
    (other): Action => [other.title, () => openPiece(other), when(other)],
  );
  return (
    <Message level="info" actions={[...openings, dismissal(resumed)]}>
      This is your work of {when(piece)}.{others.length > 0 && " Or open:"}
    </Message>
  );
}

export function RememberedDialog({ onClose }: { onClose: () => void }) {
  useEffect(() => void refreshPieces(), []);
  return (
    <Dialog title="Remembered work" onClose={onClose}>
      <Tick checked={isRemembering.value === true} onChange={chooseRemembering}>
        Remember my work on this device
      </Tick>
      <p class="muted">
        A new tab then opens on it, for anyone who uses this browser. The last {MOST_PIECES} pieces
        of work are kept, and unticking forgets them all. Only Save gives a copy that outlasts the
        browser's own data.
      </p>
      <ul class="decisions">
        {pieces.value.map((piece) => (
          <li key={piece.id}>
            <span>
              <button type="button" class="link" onClick={() => openPiece(piece).then(onClose)}>
                {piece.title}
              </button>{" "}
              <small class="muted">{when(piece)}</small>
            </span>
            <button
              type="button"
              aria-label={`Forget ${piece.title}`}
              onClick={() => forget(piece)}
            >
              Forget
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
