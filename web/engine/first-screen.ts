// The replies that the build got from the core for the sample, as it first appears.

import { inflateSync } from "fflate";
import { fromBase64 } from "../bytes";
import { MARK } from "../format";
import { PACKED_REPLIES } from "../generated/first-screen";
import { sampleWork } from "../samples/examples";
import type { Inputs } from "./engine";

const { data, settings } = sampleWork();
const replies = JSON.parse(new TextDecoder().decode(inflateSync(fromBase64(PACKED_REPLIES[MARK]))));

/** Undefined for any other request. */
export function builtReply(method: string, parameters: unknown, inputs: Inputs): unknown {
  const isSample = inputs.data === data.content && inputs.list.length === 0;
  if (!isSample || JSON.stringify(inputs.settings) !== JSON.stringify(settings)) return;
  return replies[`${method} ${JSON.stringify(parameters)}`];
}
