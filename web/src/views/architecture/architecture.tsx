import { FileSetChoice, type Option, Switch } from "../../components/controls";
import { PageHead, PageTabs } from "../../components/layout";
import { RootTrail } from "../../components/parts";
import { useReport } from "../../state/report";
import { linkWith } from "../../state/route";
import { CyclesTab } from "./cycles";
import { PackagesTab } from "./packages";
import { StructureTab } from "./structure";

const TABS = { graph: "Graph", matrix: "Matrix", cycles: "Cycles", packages: "Packages and layers" };

const IMPORTS: Option[] = [
  ["load", "Load-time imports"],
  ["all", "All imports"],
];

export function ArchitectureView() {
  const { params } = useReport();
  const tab = Object.keys(TABS).find((name) => name === params.tab) ?? "graph";
  const all = params.imports === "all";

  const counted = all
    ? "Every import counts, including type-only imports and those inside functions."
    : "Type-only imports and those inside functions are left out: they do not run when a file loads.";
  const withoutImport =
    tab === "cycles"
      ? " So are uses that need no import, as within a package."
      : " Uses that need no import count wherever they are.";
  const implied = all ? "" : withoutImport;
  return (
    <>
      <PageHead
        title="How do the parts depend on each other?"
        lead={
          tab === "packages"
            ? "Every import outside tests and examples counts, in the whole repository."
            : counted + implied
        }
        actions={
          tab !== "packages" && (
            <>
              <Switch label="Imports" param="imports" value={all ? "all" : "load"} options={IMPORTS} />
              <FileSetChoice />
            </>
          )
        }
      >
        {tab !== "packages" && <RootTrail view="architecture" />}
      </PageHead>
      <PageTabs label="Architecture" current={tab} titles={TABS} href={(tab) => linkWith({ tab, parts: undefined })} />
      {(tab === "graph" || tab === "matrix") && <StructureTab key={tab} form={tab} />}
      {tab === "cycles" && <CyclesTab />}
      {tab === "packages" && <PackagesTab />}
    </>
  );
}
