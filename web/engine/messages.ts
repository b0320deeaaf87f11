// What the page and the worker say to each other. Requests and replies travel as JSON text.
import type { Bytes } from "../bytes";

export type Slot = "data" | "list";

export type ToWorker =
  | { type: "start"; files: Record<string, Bytes> }
  | { type: "prepare"; wheels: Record<string, Bytes> }
  | { type: "install"; installer: Record<string, Bytes>; wheels: Record<string, Bytes> }
  | {
      type: "call";
      method: string;
      request: string;
      /** Only what this worker does not have yet. */
      sources: Partial<Record<Slot, Bytes | string>>;
    };

export type FromWorker =
  | { type: "progress"; stage: string; fraction: number }
  | { type: "done"; reply: string }
  | { type: "broken"; detail: string };

export type ToDecoder = { wasm: Bytes; files: Record<string, Bytes> };
export type FromDecoder = { files: Record<string, Bytes> } | { failure: string };
