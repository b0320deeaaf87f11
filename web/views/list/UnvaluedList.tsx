import { useState } from "preact/hooks";
import { Dialog } from "../../controls/Dialog";
import { WINDOW } from "../../controls/VirtualTable";
import { ask, type Inputs } from "../../engine/engine";
import { useQuery } from "../../engine/queries";
import type { ListRow, Sketch } from "../../generated/replies";
import { ColumnSketch } from "../table/ColumnSketch";
import { EditableTable, ownColumn } from "../table/EditableTable";
import { Rename } from "../table/Rename";

/** A list that cannot be valued as it stands, or with `blank` one that is yet to be typed. */
export function UnvaluedList({ blank }: { blank?: Sketch[] }) {
  const [start, setStart] = useState(0);
  const [opened, open] = useState<string | null>(null);
  const { value } = useQuery("unvalued_list", blank ? null : { start, count: WINDOW });
  const columns = blank ?? value?.columns;
  if (!columns) return null;
  return (
    <>
      <EditableTable<ListRow, number>
        slot="list"
        label="Listings"
        rowHead={{ key: -1, name: "Row", width: 4, isWords: true }}
        rowName={({ row }) => row + 1}
        columns={columns.map((sketch, position) => ({
          ...ownColumn(sketch, position, position),
          more: !blank && <ColumnSketch column={sketch} filters={[]} onOpen={open} />,
        }))}
        shown={value}
        linesAt={linesAt}
        onStart={setStart}
      />
      {opened !== null && (
        <Dialog title={opened} onClose={() => open(null)}>
          <Rename slot="list" name={opened} onDone={() => open(null)} />
        </Dialog>
      )}
    </>
  );
}

async function linesAt(start: number, count: number, inputs: Inputs): Promise<number[]> {
  const { value } = await ask("unvalued_list", { start, count }, inputs);
  return value?.rows.map(({ line }) => line) ?? [];
}
