// The replies that the build got from the core for the sample, as it first appears.

import { MARK } from "../format";
import { REPLIES, WITH_COMMA } from "../generated/first-screen";
import { sampleWork } from "../samples/examples";
import type { Inputs } from "./engine";

const { data, settings } = sampleWork();

/** Undefined for any other request. */
export function builtReply(method: string, parameters: unknown, inputs: Inputs): unknown {
  const isSample = inputs.data === data.content && inputs.list.length === 0;
  if (!isSample || JSON.stringify(inputs.settings) !== JSON.stringify(settings)) return;
  const reply = REPLIES[`${method} ${JSON.stringify(parameters)}`];
  if (!reply || MARK === ".") return reply;
  const texts = new Map(WITH_COMMA);
  return JSON.parse(JSON.stringify(reply), (_, value) => texts.get(value) ?? value);
}
