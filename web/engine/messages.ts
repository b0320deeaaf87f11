// What the page and its workers say to each other. Requests and replies travel as JSON text.
import type { Bytes } from "../bytes";

/** "earlier" is the data or the list that has just been replaced. */
export type Slot = "data" | "list" | "earlier";
export type Files = Record<string, Bytes>;

export type ToWorker =
  | { type: "compile"; files: Files }
  | { type: "start"; files: Files }
  | { type: "prepare"; wheels: Files }
  | { type: "install"; installer: Files; wheels: Files }
  | {
      type: "call";
      method: string;
      request: string;
      /** Only what this worker does not have yet. */
      sources: Partial<Record<Slot, Bytes | string>>;
    };

export type FromWorker =
  | { type: "progress"; stage: string; fraction: number }
  | { type: "printed"; text: string }
  | { type: "done"; reply: string }
  | { type: "broken"; detail: string };

/** A part, and where the loader finds it. */
export interface Order {
  name: string;
  from: { url: string; cache: RequestCache } | { base64: string } | { bytes: Bytes };
}

export type ToLoader = { decoder: Order; stages: Order[][] };

export type FromLoader =
  | { type: "progress"; bytes: number }
  | { type: "arrived"; name: string; bytes: Bytes }
  | { type: "decoded"; stage: number; files: Files }
  | { type: "missing"; name: string; isServed: boolean }
  | { type: "broken"; detail: string };
