/** Renders the diff of a whole change, a page of files at a time, in the order that the core gives. */
import { useEffect, useMemo } from "preact/hooks";
import { Ask } from "../../../components/ask";
import { Switch } from "../../../components/controls";
import { Empty } from "../../../components/layout";
import { CoreText, Notice } from "../../../components/notice";
import { useSize } from "../../../components/use-size";
import { count, formatNumber } from "../../../format";
import { fileId } from "../../../ids";
import type { ChangedFile, DiffList } from "../../../model";
import { openingArguments } from "../../../queries";
import { useAnswer } from "../../../state/answers";
import { useReport } from "../../../state/report";
import { currentRoute, linkWith, replaceParams } from "../../../state/route";
import { matching, pageAround, placeOf } from "./choices";
import { FileList } from "./file-list";
import { FileSection } from "./file-section";
import { Counts } from "./labels";
import { fileInView, scrollToFile, useScrollToPlace } from "./position";

/** In CSS pixels. A narrower diff is always unified. */
const NARROWEST_SPLIT = 640;

function step(files: ChangedFile[], page: ChangedFile[], by: number): void {
  const current = fileInView(currentRoute().params.file);
  const index = files.findIndex(({ id }) => id === (current ?? page[0]?.id));
  const next = files[index + (current === undefined && by > 0 ? 0 : by)];
  if (!next) return;
  scrollToFile(next.id);
  replaceParams(placeOf(next.id));
}

function Toolbar({ list, canSplit, onStep }: { list: DiffList; canSplit: boolean; onStep: (by: number) => void }) {
  const { find, layout, files } = useReport().params;
  return (
    <div class="diff-toolbar">
      <h2>
        {count(list.total, "file")} <Counts {...list} />
      </h2>
      <input
        type="search"
        aria-label="Filter the files"
        placeholder="Filter by path"
        value={find ?? ""}
        onInput={(event) => replaceParams({ ...placeOf(""), find: event.currentTarget.value })}
      />
      <a class="button" href={linkWith({ files: files ? undefined : "hidden" })}>
        {files ? "Show" : "Hide"} the list
      </a>
      {canSplit && (
        <Switch
          label="Layout"
          param="layout"
          value={layout === "split" ? layout : "unified"}
          options={[
            ["unified", "Unified"],
            ["split", "Side by side"],
          ]}
        />
      )}
      <span class="diff-steps">
        <button type="button" class="button" aria-keyshortcuts="k" onClick={() => onStep(-1)}>
          Previous <kbd>k</kbd>
        </button>
        <button type="button" class="button" aria-keyshortcuts="j" onClick={() => onStep(1)}>
          Next <kbd>j</kbd>
        </button>
      </span>
    </div>
  );
}

function Pager({ files, start, end, total }: { files: ChangedFile[]; start: number; end: number; total: number }) {
  const [previous, next] = [start > 0 && files[pageAround(files, start - 1)[0]], files[end]];
  if (start === 0 && end === total) return null;
  return (
    <nav class="card pager" aria-label={`Files ${start + 1} to ${end}`}>
      <span>
        Files {formatNumber(start + 1)}–{formatNumber(end)} of {formatNumber(total)}
      </span>
      {previous && (
        <a class="button" href={linkWith(placeOf(previous.id))}>
          Earlier files
        </a>
      )}
      {next && (
        <a class="button" href={linkWith(placeOf(next.id))}>
          Later files
        </a>
      )}
    </nav>
  );
}

function Files({ opening }: { opening: DiffList }) {
  const { params } = useReport();
  // A report embeds the start of the list, which is shown until the engine has given the rest.
  const isCut = opening.rows.length < opening.total;
  const whole = useAnswer("diff.list", isCut ? { baseline: opening.baselineSnapshotId } : undefined);
  const list = whole?.ok ? whole.data : opening;
  const files = useMemo(() => matching(list.rows, params.find), [list, params.find]);
  const [start, end] = pageAround(
    files,
    files.findIndex(({ id }) => id === params.file),
  );
  // A link to a removed function names its file as that was called in the baseline.
  const renamed = list.rows.find(({ oldPath }) => oldPath && fileId(oldPath) === params.file);
  useEffect(() => renamed && replaceParams({ file: renamed.id }), [renamed]);
  const page = files.slice(start, end);
  const container = useScrollToPlace(params, `${start} ${params.layout} ${params.files}`);
  const { ref, width } = useSize();
  const canSplit = width === 0 || width >= NARROWEST_SPLIT;
  const pager = <Pager {...{ files, start, end }} total={params.find ? files.length : list.total} />;
  return (
    <div ref={ref} class="whole-diff" aria-busy={isCut && !whole}>
      {list.whyMissing && (
        <Notice tone="warning">
          <CoreText text={list.whyMissing} /> These are the files in which the two snapshots differ.
        </Notice>
      )}
      <Toolbar list={list} canSplit={canSplit} onStep={(by) => step(files, page, by)} />
      <div class={params.files || !page.length ? "diff-columns" : "diff-columns with-list"}>
        {!params.files && page.length > 0 && <FileList files={files} page={page} />}
        <div ref={container} class="stack">
          {start > 0 && pager}
          {page.map((file) => (
            <FileSection key={`${file.change} ${file.id}`} file={file} split={canSplit && params.layout === "split"} />
          ))}
          {page.length === 0 ? <Empty>No changed file’s path matches the filter.</Empty> : pager}
        </div>
      </div>
    </div>
  );
}

export function WholeDiff() {
  return (
    <Ask command="diff.list" args={openingArguments<"diff.list">(useReport(), "changedFiles")}>
      {(list) => (list.total > 0 ? <Files opening={list} /> : <Empty>The two snapshots hold the same files.</Empty>)}
    </Ask>
  );
}
