// MathML pieces. Browsers typeset it themselves, so no fonts need to ship.
import type { ComponentChildren } from "preact";
import { Scroller } from "../../controls/Scroller";
import { figure, type Maybe } from "../../format";

export function Formula({ children }: { children: ComponentChildren }) {
  return (
    <Scroller>
      <math display="block">
        <mrow>{children}</mrow>
      </math>
    </Scroller>
  );
}

/** Letters, numbers and operators separated by spaces; a trailing ᵀ, ² or ⁻¹ is raised. */
export function Symbols({ children }: { children: string }) {
  return <>{children.split(" ").map(symbol)}</>;
}

// Preact drops an attribute set to false, and MathML needs the word.
const UNSTRETCHED: Record<string, string> = { stretchy: "false", largeop: "false" };

const POWERS: Record<string, ComponentChildren> = {
  ᵀ: <mi mathvariant="normal">T</mi>,
  "²": <mn>2</mn>,
  "⁻¹": <mn>−1</mn>,
};

function symbol(text: string) {
  const [, base, power = ""] = /^(.+?)(ᵀ|²|⁻¹)$/.exec(text) ?? [];
  if (base) {
    return (
      <msup>
        {symbol(base)}
        {POWERS[power]}
      </msup>
    );
  }
  if (/^\d/.test(text)) return <mn>{text}</mn>;
  return /^\p{L}/u.test(text) ? <mi>{text}</mi> : <mo {...UNSTRETCHED}>{text}</mo>;
}

/** Of symbols, or of numbers. */
export function Fraction({ over, under }: Record<"over" | "under", string | number>) {
  const part = (each: string | number) =>
    typeof each === "number" ? <mn>{figure(each, 7)}</mn> : <Symbols>{each}</Symbols>;
  return (
    <mfrac>
      <mrow>{part(over)}</mrow>
      <mrow>{part(under)}</mrow>
    </mfrac>
  );
}

interface MatrixProps {
  rows: Maybe[][];
  /** Where rows are left out: before the last, or after it. */
  gap?: "before last" | "after" | false;
  hasMoreColumns?: boolean;
}

export function Matrix({ rows, gap, hasMoreColumns }: MatrixProps) {
  const cells = rows.map((row) => [
    ...row.map((value) => figure(value, 7)),
    ...(hasMoreColumns ? ["⋯"] : []),
  ]);
  const dots = cells[0]?.map(() => "⋮") ?? [];
  if (gap) cells.splice(gap === "after" ? cells.length : -1, 0, dots);
  return (
    // The brackets are borders: stretchy ones need a maths font that many machines lack.
    <mtable class="matrix">
      {cells.map((row, index) => (
        <mtr key={index}>
          {row.map((cell, column) => (
            <mtd key={column}>
              <mn>{cell}</mn>
            </mtd>
          ))}
        </mtr>
      ))}
    </mtable>
  );
}

export function Vector({ values, gap }: { values: Maybe[]; gap?: MatrixProps["gap"] }) {
  return <Matrix rows={values.map((value) => [value])} gap={gap} />;
}
