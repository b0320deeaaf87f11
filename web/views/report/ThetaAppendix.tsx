import { Num } from "../../controls/Num";
import type { Model } from "../../generated/replies";

export function ThetaAppendix({ model }: { model: Model }) {
  return (
    <section class={model.terms.length > 24 ? "appendix long" : "appendix"}>
      <h3>Appendix: theta, for {model.modelled}</h3>
      <dl>
        {model.terms.map(({ name, theta }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              <Num value={theta} />
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
