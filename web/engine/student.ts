// Runs the student's code, and only when asked to. All that comes back is checked before use.

import { signal } from "@preact/signals";
import * as v from "valibot";
import type { Exercise, Outcome } from "../generated/replies";
import { finite } from "../work/validators";
import { causeOf, lastLine } from "./engine";
import { Python } from "./python";
import { spawnApart } from "./sandbox";

const line = v.nullable(finite);
const ReplySchema = v.object({
  value: v.object({
    printed: v.string(),
    failure: v.nullable(v.object({ text: v.string(), line })),
    checks: v.array(
      v.object({ name: v.string(), is_right: v.boolean(), verdict: v.string(), line }),
    ),
    path: v.pipe(v.array(v.object({ step: finite, theta: v.array(finite) })), v.maxLength(200)),
    remark: v.string(),
  }),
});

class Stopped extends Error {}

/** What it is doing. Null while nothing runs. */
export const studentActivity = signal<"Starting Python…" | "Running…" | null>(null);

let python: Python | undefined;

export function stopCode(): void {
  python?.end(new Stopped());
}

export async function runCode(code: string, exercise: Exercise): Promise<Outcome> {
  studentActivity.value = "Starting Python…";
  try {
    if (!python?.isAlive) python = new Python(() => {}, spawnApart);
    await python.ready;
    studentActivity.value = "Running…";
    const request = JSON.stringify({ code, exercise, settings: {} });
    return v.parse(
      ReplySchema,
      await python.call("run_code", request, { data: "", list: "", earlier: "" }),
    ).value;
  } catch (error) {
    python?.end(new Stopped());
    const text =
      error instanceof Stopped ? "Stopped." : `Python stopped: ${lastLine(causeOf(error))}.`;
    return {
      printed: python?.printed ?? "",
      failure: { text: `${text} Your code is kept.`, line: null },
      checks: [],
      path: [],
      remark: "",
    };
  } finally {
    studentActivity.value = null;
  }
}
