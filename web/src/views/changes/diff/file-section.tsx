/** Renders one changed file: its heading, and its diff unless it is folded. */
import { useMemo } from "preact/hooks";
import { Answer } from "../../../components/ask";
import { nodeHref, Path } from "../../../components/node-link";
import { CoreText } from "../../../components/notice";
import { count } from "../../../format";
import type { ChangedFile, FileDiff } from "../../../model";
import { compared } from "../../../queries";
import { useLineCoverage } from "../../../source/line-coverage";
import { useHasBeenNear } from "../../../source/near";
import { isNotebook } from "../../../source/notebook";
import { useScriptLanguage } from "../../../source/script-language";
import { SourceDiff } from "../../../source/source-diff";
import { useAnswer } from "../../../state/answers";
import { useReport } from "../../../state/report";
import { replaceParams } from "../../../state/route";
import { annotate } from "./annotations";
import { isOpen, rowsOf, toggling, wantedLine } from "./choices";
import { Counts, tagsOf } from "./labels";
import { rememberPlace, scrollToFile } from "./position";

const NO_LINES: string[] = [];

/** Return the lines of the new version that are held. Source whose lines are numbered otherwise than git's is not used. */
function useSource(diff: FileDiff, isWanted: boolean): (string | undefined)[] {
  const hasContext = diff.hunks.some((hunk) => hunk.oldLines && hunk.newLines);
  const answer = useAnswer("source.get", isWanted && hasContext ? { id: diff.id } : undefined);
  return useMemo(() => {
    if (!answer?.ok || answer.data.lineCount !== diff.newLineCount) return NO_LINES;
    const lines: string[] = [];
    for (const { startLine, text } of answer.data.windows)
      for (const [offset, line] of text.split("\n").entries()) lines[startLine - 1 + offset] = line;
    return lines;
  }, [answer, diff]);
}

function Remark({ text }: { text: string }) {
  return (
    <p class="list-foot">
      <span>
        <CoreText text={text} />
      </span>
    </p>
  );
}

/** The reason for a whole diff that is missing is given once, above the list. */
function whyNoHunks({ path, whyMissing, change, oldMode, newMode }: FileDiff): string {
  if (whyMissing) return oldMode || newMode ? whyMissing : "Its lines are not available.";
  if (isNotebook(path) && oldMode && newMode) return "No cell changed. Outputs and metadata are not compared.";
  return change === "added" || change === "deleted" ? "The file is empty." : "No line changed.";
}

function Body({ diff, isNear, split }: { diff: FileDiff; isNear: boolean; split: boolean }) {
  const wanted = wantedLine(useReport().params, diff.id);
  const source = useSource(diff, (isNear || !!wanted) && !isNotebook(diff.path));
  const language = useScriptLanguage(diff, isNear && diff.hunks.length > 0 && diff.change !== "deleted");
  const { states } = useLineCoverage((isNear || wanted) && diff.change !== "deleted" ? diff.id : undefined);
  const { annotations, unplaced } = useMemo(() => annotate(diff, states), [diff, states]);
  const hasBothSides = diff.change !== "added" && diff.change !== "deleted";
  return (
    <>
      {unplaced}
      {diff.hunks.length > 0 ? (
        <SourceDiff
          {...{ diff, source, language, annotations, wanted }}
          split={split && hasBothSides}
          highlighted={isNear}
        />
      ) : (
        <Remark text={whyNoHunks(diff)} />
      )}
      {diff.maskedLines > 0 && <p class="list-foot">A credential is masked in {count(diff.maskedLines, "line")}.</p>}
    </>
  );
}

/** Return whether the head lists the file. It lacks links, submodules and what the config excludes. */
const hasPage = ({ change, newMode, role, missing }: ChangedFile) =>
  change !== "deleted" && !!role && missing !== "excluded" && (newMode?.startsWith("100") ?? true);

export function FileSection({ file, split }: { file: ChangedFile; split: boolean }) {
  const report = useReport();
  const [element, isNear] = useHasBeenNear();
  const open = isOpen(report.params, file);
  const { baseline } = compared(report);
  const answer = useAnswer("diff.get", open && baseline ? { id: file.id, baseline } : undefined);
  function toggle() {
    // The heading sticks to the top, so its file may begin far above it.
    if ((element.current?.getBoundingClientRect().top ?? 0) < 0) scrollToFile(file.id);
    replaceParams(toggling(file));
  }
  return (
    <section
      ref={element}
      class="card file-diff"
      onClickCapture={(event) => rememberPlace(event, file.id)}
      data-file={file.id}
      style={`--rows:${rowsOf(file)}`}
    >
      <header class="file-head">
        <h3>
          <button type="button" aria-expanded={open} onClick={toggle}>
            <span class="file-arrow" aria-hidden="true">
              ›
            </span>
            <Path path={file.path} />
          </button>
        </h3>
        {tagsOf(file).map((tag) => (
          <span key={tag} class="tag">
            {tag}
          </span>
        ))}
        <Counts {...file} />
        {hasPage(file) && (
          <a class="file-details" href={nodeHref(file)}>
            Details
          </a>
        )}
      </header>
      {(file.oldPath || file.reasons.length > 0) && (
        <p class="file-reasons">
          {file.oldPath && (
            <>
              Renamed from <code>{file.oldPath}</code>.{" "}
            </>
          )}
          <CoreText text={file.reasons.join(" ")} />
        </p>
      )}
      {open && answer?.ok === false ? (
        <Remark text={answer.error} />
      ) : (
        open && (
          <Answer envelope={answer}>
            {(diff) => (
              <Body key={[diff.snapshotId, diff.baselineSnapshotId].join()} diff={diff} isNear={isNear} split={split} />
            )}
          </Answer>
        )
      )}
    </section>
  );
}
