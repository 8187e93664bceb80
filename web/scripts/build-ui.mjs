// Bundles the report's script and styles, with the licences of the packages that went into them.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { bundle, WEB, writeAsset } from "./assets.mjs";

function licenceOf(name) {
  const folder = join(WEB, "node_modules", name);
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} is bundled into reports, but has no licence file`);
  return readFileSync(join(folder, file), "utf8").trim();
}

const script = bundle("src/main.tsx", {
  format: "iife",
  legalComments: "none",
  inject: ["scripts/jsx.mjs"],
  tsconfigRaw: { compilerOptions: { jsx: "react", jsxFactory: "jsxFactory", jsxFragmentFactory: "jsxFragment" } },
});
writeAsset("app.js", script.text);
writeAsset("loader.js", bundle("src/loader.ts", { format: "iife" }).text);
writeAsset("app.css", bundle("src/styles/index.css").text);

const packages = new Set(script.inputs.flatMap((path) => path.match(/node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? []));
// Packages whose licences differ only in their copyright lines share one copy of the terms.
const COPYRIGHT = /^Copyright .*\n?/gm;
const holdersByTerms = new Map();
for (const name of [...packages].sort()) {
  const licence = licenceOf(name);
  const terms = licence.replace(COPYRIGHT, "").trim();
  holdersByTerms.set(
    terms,
    `${holdersByTerms.get(terms) ?? ""}== ${name} ==\n${licence.match(COPYRIGHT)?.join("") ?? ""}\n`,
  );
}
writeAsset("ui-notices.txt", [...holdersByTerms].map(([terms, holders]) => `${holders}${terms}\n`).join("\n"));
