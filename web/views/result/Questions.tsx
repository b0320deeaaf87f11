import { Notices } from "../../controls/Notices";
import type { Question } from "../../generated/replies";

/** What the judge is unsure of. The results below already rest on its best answers. */
export function Questions({ questions }: { questions: Question[] }) {
  if (!questions.length) return null;
  return (
    <section aria-label="Questions" class="questions">
      <Notices notices={questions.map((question) => ({ ...question, level: "info" }))} />
    </section>
  );
}
