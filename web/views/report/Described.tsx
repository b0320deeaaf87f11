import type { Subject } from "../../generated/replies";
import { house } from "../../work/state";

const MOST_DESCRIBED = 16;

interface Props extends Pick<Subject, "features" | "notices"> {
  isTyped: boolean;
}

/** What a prediction is for, and any doubt about it. */
export function Described({ features, notices, isTyped }: Props) {
  const isAssumed = (name: string) => isTyped && !Object.hasOwn(house.value, name);
  return (
    <>
      <p class="muted">
        {features
          .slice(0, MOST_DESCRIBED)
          .map(([name, text]) => `${name} ${text}${isAssumed(name) ? "*" : ""}`)
          .join(" · ")}
        {features.length > MOST_DESCRIBED && ` · ${features.length - MOST_DESCRIBED} more`}
        {features.some(([name]) => isAssumed(name)) && " (* not given: a typical value)"}
      </p>
      <Doubts notices={notices} />
    </>
  );
}

export function Doubts({ notices }: Pick<Subject, "notices">) {
  // A report has its effective date already.
  const doubts = notices.filter(({ code }) => code !== "undated");
  return doubts.length ? <p>{doubts.map(({ message }) => message).join(" ")}</p> : null;
}
