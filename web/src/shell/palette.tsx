/** Renders the search dialog, which jumps to any view, folder, file, symbol or `path:line`. */

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ASKING } from "../components/ask";
import { nodeHref, Path } from "../components/node-link";
import { useHasLasted } from "../components/use-has-lasted";
import type { Result } from "../engine/engine";
import { formatNumber } from "../format";
import { kindOfId } from "../ids";
import { useAnswer } from "../state/answers";
import { useReport } from "../state/report";
import { linkTo } from "../state/route";
import { listedViews } from "../views/registry";
import { Dialog } from "./dialog";

const LISTED = 30;
/**
 * Very short text is searched only after a pause. It matches most of a repository, and would delay the search for the
 * whole word.
 */
const SHORT = { length: 2, pauseMs: 400 };

interface Entry {
  href: string;
  label: ComponentChildren;
  kind: string;
}

function nodeEntry({ node }: Result<"node.resolve">["candidates"][number], line?: number): Entry {
  const label =
    node.kind === "symbol" ? (
      <>
        <code class="clip">{node.name}</code> <Path path={node.path} />
      </>
    ) : (
      <Path path={node.path} />
    );
  return { href: nodeHref(node, line), label, kind: kindOfId(node.id) };
}

/** Return the search results. While a search is pending, the previous results stay. */
function useEntries(query: string): { entries: Entry[]; busy: boolean; remark?: string } {
  const report = useReport();
  const last = useRef<Entry[]>([]);
  const isShort = query.length <= SHORT.length;
  const isMeant = useHasLasted(isShort && query, SHORT.pauseMs) || !isShort;
  const envelope = useAnswer("node.resolve", isMeant ? { query, limit: LISTED } : undefined);
  const views = listedViews(report)
    .filter(([, { title }]) => title.toLowerCase().startsWith(query.toLowerCase()))
    .map(([name, { title }]) => ({ href: linkTo(name), label: title, kind: "view" }));
  if (!query) return { entries: views, busy: false };
  if (!envelope) return { entries: last.current, busy: true, remark: ASKING };
  if (!envelope.ok) return { entries: views, busy: false, remark: envelope.error };
  const { candidates, total, line } = envelope.data;
  last.current = [...views, ...candidates.map((candidate) => nodeEntry(candidate, line))];
  const more = total > LISTED ? `The first ${LISTED} of ${formatNumber(total)}. Type more to narrow them.` : undefined;
  const none = "No folder, file or symbol has that in its name.";
  return { entries: last.current, busy: false, remark: last.current.length === 0 ? none : more };
}

export function Palette({ onClose }: { onClose: () => void }) {
  const [text, setText] = useState("");
  const [selected, setSelected] = useState(0);
  const [entered, setEntered] = useState(false);
  const { entries, busy, remark } = useEntries(text.trim());
  const list = useRef<HTMLDivElement>(null);
  const chosen = entries[selected];
  useEffect(() => list.current?.children[selected]?.scrollIntoView({ block: "nearest" }), [selected]);
  // After Enter, wait for the results of the text that was typed before opening one.
  useLayoutEffect(() => {
    if (!entered || busy) return;
    setEntered(false);
    if (!chosen) return;
    location.hash = chosen.href;
    onClose();
  });
  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: entries.length - 1 }[event.key];
    if (event.isComposing || (step === undefined && event.key !== "Enter")) return;
    event.preventDefault();
    if (step === undefined) setEntered(true);
    else setSelected((selected + step) % entries.length || 0);
  }
  function onInput({ currentTarget }: { currentTarget: HTMLInputElement }) {
    setText(currentTarget.value);
    setSelected(0);
    setEntered(false);
  }
  return (
    <Dialog label="Search" onClose={onClose}>
      <input
        class="palette-field"
        role="combobox"
        aria-label="Search"
        aria-expanded={entries.length > 0}
        aria-controls="palette-list"
        aria-activedescendant={chosen && `palette-${selected}`}
        placeholder="A file, a function, path:line, or a line of a stack trace"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={onInput}
        onKeyDown={onKeyDown}
      />
      <div ref={list} id="palette-list" class="palette-list" role="listbox" aria-label="Results" aria-busy={busy}>
        {entries.map(({ href, label, kind }, index) => (
          <a
            key={href}
            id={`palette-${index}`}
            href={href}
            role="option"
            aria-selected={index === selected}
            onClick={onClose}
          >
            {label} <span class="hint">{kind}</span>
          </a>
        ))}
      </div>
      <p class="list-foot" aria-live="polite">
        {remark ?? "↑ ↓ to choose, Enter to open, Esc to close"}
      </p>
    </Dialog>
  );
}
