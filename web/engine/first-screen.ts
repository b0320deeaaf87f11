// The replies that the build got from the core for the sample, as it first appears.
import { REPLIES } from "../generated/first-screen";
import { sampleWork } from "../samples/examples";
import type { Inputs } from "./engine";

const { data, settings } = sampleWork();

/** Undefined for any other request. */
export function builtReply(method: string, parameters: unknown, inputs: Inputs): unknown {
  const isSample = inputs.data === data.content && inputs.list.length === 0;
  if (!isSample || JSON.stringify(inputs.settings) !== JSON.stringify(settings)) return;
  return REPLIES[`${method} ${JSON.stringify(parameters)}`];
}
