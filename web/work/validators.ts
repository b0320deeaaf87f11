import * as v from "valibot";

export const finite = v.pipe(v.number(), v.finite());

/** Not v.record, which drops keys such as "constructor": that is a fair name for a column. */
export const byName = <T extends v.GenericSchema>(schema: T) =>
  v.pipe(
    v.custom<Record<string, unknown>>(
      (input) =>
        input instanceof Object &&
        !Array.isArray(input) &&
        Object.values(input).every((value) => v.is(schema, value)),
    ),
    v.transform((input) =>
      Object.fromEntries(
        Object.entries(input).map(([name, each]) => [name, v.parse(schema, each)]),
      ),
    ),
  );
