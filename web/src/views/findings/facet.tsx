import { MoreRows, useLength } from "../../components/lists";
import { formatNumber } from "../../format";
import { parentOfId, pathOfId } from "../../ids";
import { useReport } from "../../state/report";
import { linkWith } from "../../state/route";

const FIRST_VALUES = 15;

interface FacetProps {
  title: string;
  param: string;
  counts?: Record<string, number>;
  /** The labels of the values, in the order to list them. Without this, the most common value comes first. */
  names?: Map<string, string>;
}

/** Render one filter with its counts. Clicking the chosen value again clears the filter. */
export function Facet({ title, param, counts = {}, names }: FacetProps) {
  const { params } = useReport();
  const chosen = params[param];
  const values = Object.entries(chosen && param !== "scope" ? { [chosen]: 0, ...counts } : counts);
  const label = (value: string) =>
    param === "scope" && chosen ? value.replace(chosen, "").replace(/^[#.]/, "") : names?.get(value);
  const rank = ([value, total]: [string, number]) => (names ? [...names.keys()].indexOf(value) : -total);
  const growth = { param: `${param}.rows`, first: FIRST_VALUES };
  const length = useLength(growth.param, growth.first);
  const above = param === "scope" && chosen ? parentOfId(chosen) : undefined;
  if (values.length === 0 && above === undefined) return null;
  return (
    <section class="facet">
      <h2>{title}</h2>
      {above !== undefined && (
        <a href={linkWith({ scope: above })}>
          <span class="clip">↑ {pathOfId(above) || "The whole repository"}</span>
        </a>
      )}
      {values
        .sort((a, b) => rank(a) - rank(b))
        .filter(([value], index) => index < length || value === chosen)
        .map(([value, total]) => (
          <a
            key={value}
            href={linkWith({ [param]: value === chosen ? undefined : value })}
            aria-current={value === chosen}
            title={value}
          >
            <span class="clip">{label(value) || value}</span>
            <span class="number">{formatNumber(total)}</span>
          </a>
        ))}
      <MoreRows total={values.length} {...growth} />
    </section>
  );
}
