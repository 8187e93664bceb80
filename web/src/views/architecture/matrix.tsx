import { Path } from "../../components/node-link";
import { partName } from "../../components/parts";
import { count } from "../../format";
import type { Architecture, PartLink } from "../../model";
import { useReport } from "../../state/report";
import { isProblem, linkHref, partHref } from "./choices";

/** The smallest number of imports for each shade. */
const SHADES = [1, 3, 10, 30];

function Cell({ link }: { link: PartLink }) {
  const { params } = useReport();
  const { from, to, imports, upward, mutual, violations } = link;
  const shade = `${isProblem(link) ? "heat" : "cool"}-${SHADES.filter((least) => imports >= least).length + 1}`;
  const remarks = [upward && "creates a cycle", mutual && "within one package", violations && "breaks a rule"].filter(
    Boolean,
  );
  const label = [`${from} → ${to}: ${count(imports, "import")}`, ...remarks].join(", ");
  return (
    <a
      class={`matrix-cell ${shade}`}
      href={linkHref(link)}
      aria-label={label}
      title={label}
      aria-current={params.from === from && params.to === to}
    >
      {imports < 1000 ? imports : `${Math.round(imports / 1000)}K`}
      {violations > 0 && "!"}
    </a>
  );
}

export function Matrix({ architecture: { parts, links, root } }: { architecture: Architecture }) {
  const { params } = useReport();
  const between = new Map(links.map((link) => [`${link.from}|${link.to}`, link]));
  const nodes = parts.map(({ node }) => node);
  return (
    <>
      <div class="matrix" style={{ "--columns": nodes.length }}>
        <table>
          <thead>
            <tr>
              <td />
              {nodes.map((node) => (
                <th key={node.id} scope="col" title={node.path} data-chosen={node.id === (params.to ?? params.part)}>
                  <span>{node.name}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {nodes.map((row) => (
              <tr key={row.id} data-chosen={row.id === (params.from ?? params.part)}>
                <th scope="row">
                  <a class="node-link" href={partHref(row.id)}>
                    <Path path={partName(row, root.id)} />
                  </a>
                </th>
                {nodes.map((column) => {
                  const link = between.get(`${row.id}|${column.id}`);
                  return (
                    <td key={column.id} class={row === column ? "diagonal" : undefined}>
                      {link && <Cell link={link} />}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="legend">
        <span class="legend-step">
          <span class="swatch cool-3" /> Above the diagonal: imports a lower layer
        </span>
        <span class="legend-step">
          <span class="swatch heat-3" /> Below it: creates a cycle
        </span>
        {links.some((link) => link.mutual) && (
          <span class="legend-step">
            <span class="swatch cool-3" /> Below it: a use within one package or module
          </span>
        )}
        {links.some((link) => link.violations) && <span class="legend-step">! breaks a rule</span>}
      </p>
    </>
  );
}
