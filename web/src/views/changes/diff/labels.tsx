/** Describes a changed file in a few words. */
import { formatNumber } from "../../../format";
import type { ChangedFile } from "../../../model";

const KINDS: Record<string, string> = { "120000": "symbolic link", "160000": "submodule" };
const MECHANICAL = { "lock-file": "lock file", generated: "generated", rename: "", whitespace: "white space only" };
const EXECUTABLE = "100755";

export function tagsOf({ change, oldMode, newMode, mechanical, missing }: ChangedFile): string[] {
  const [before, after] = [KINDS[oldMode ?? ""], KINDS[newMode ?? ""]];
  const modeChanged = oldMode && newMode && oldMode !== newMode;
  return [
    { added: "new", deleted: "deleted", renamed: mechanical === "rename" ? "only renamed" : "renamed" }[
      change as string
    ],
    modeChanged && before !== after ? `${before ?? "file"} → ${after ?? "file"}` : (after ?? before),
    modeChanged ? `mode ${oldMode} → ${newMode}` : !oldMode && newMode === EXECUTABLE && "executable",
    mechanical && MECHANICAL[mechanical],
    missing === "binary" && "binary",
  ].flatMap((tag) => tag || []);
}

/** Show the lines added and deleted. Show nothing if they were not counted. */
export function Counts({ added, deleted }: { added: number | null; deleted: number | null }) {
  return (
    <span class="diff-counts number">
      {!!added && <span data-verdict="better">+{formatNumber(added)}</span>}{" "}
      {!!deleted && <span data-verdict="worse">−{formatNumber(deleted)}</span>}
    </span>
  );
}
