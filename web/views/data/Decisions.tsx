import { Answer } from "../../controls/Answer";
import { useQuery } from "../../engine/queries";
import type { Decision } from "../../generated/replies";
import { change } from "../../work/actions";
import { look } from "./looking";

/** Every decision about the data, each with its way back. */
export function Decisions() {
  return (
    <Answer to={useQuery("decisions", {})}>
      {(decisions) =>
        decisions.length ? (
          <ul class="decisions" aria-label="Set aside">
            {decisions.map((decision) => (
              <Item key={decision.title} decision={decision} />
            ))}
          </ul>
        ) : (
          <p>Nothing is set aside. Every row is used as it stands.</p>
        )
      }
    </Answer>
  );
}

function Item({ decision: { title, amount, lines, reversal, group } }: { decision: Decision }) {
  return (
    <li>
      <span>
        <b>{amount}</b> {title} {group === null && lines && `(${lines})`}
        {group !== null && (
          <button type="button" class="link" onClick={() => look({ group, search: "" })}>
            Show<span class="unseen">: {title}</span>
          </button>
        )}
      </span>
      {reversal && (
        <button
          type="button"
          onClick={() => {
            look({ group: null });
            change(reversal.change);
          }}
        >
          {reversal.label}
          <span class="unseen">: {title}</span>
        </button>
      )}
    </li>
  );
}
