import { Answer } from "../../controls/Answer";
import { Grid } from "../../controls/Grid";
import { Num } from "../../controls/Num";
import { useQuery } from "../../engine/queries";

/** Of the rows in use, for those of the columns that hold numbers. */
export function Summaries({ names }: { names: string[] }) {
  return (
    <Answer to={useQuery("column_summaries", { names })}>
      {(summaries) => (
        <Grid
          label="Summary of the rows in use"
          head={["Column", "n", "Mean", "SD", "Min", "Q1", "Median", "Q3", "Max"]}
          rows={summaries.map(({ name, count, mean, sd, quartiles }) => [
            name,
            ...[count, mean, sd, ...quartiles].map((value, n) => <Num key={n} value={value} />),
          ])}
        />
      )}
    </Answer>
  );
}
