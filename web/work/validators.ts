import * as v from "valibot";

export const finite = v.pipe(v.number(), v.finite());

/** Not v.record, which drops keys such as "constructor": that is a fair name for a column. */
export const byName = <T extends v.GenericSchema>(schema: T) =>
  v.custom<Record<string, v.InferOutput<T>>>(
    (input) =>
      input instanceof Object &&
      !Array.isArray(input) &&
      Object.values(input).every((value) => v.is(schema, value)),
  );
