import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { CoreText } from "../../components/notice";
import { suggest, wordBefore } from "./completion";
import type { Clause, Column } from "./question";

const KEYWORDS: Record<Clause, string[]> = {
  where: ["and", "or", "not", "in", "between", "like", "is", "null", "true", "false"],
  columns: ["as", "count", "sum", "avg", "min", "max", "distinct"],
  group_by: [],
  order_by: ["desc", "asc", "count"],
};

interface Props {
  clause: Clause;
  label: string;
  placeholder: string;
  text: string;
  columns: Column[];
  onType: (text: string) => void;
  /** The picker that stands beside the field. */
  children?: ComponentChildren;
}

/** Render one clause as a field that completes names. Tab takes a suggestion, and so does Enter after an arrow key. */
export function ClauseField({ clause, label, placeholder, text, columns, onType, children }: Props) {
  const field = useRef<HTMLTextAreaElement>(null);
  const nextCaret = useRef<number | undefined>(undefined);
  const [caret, setCaret] = useState<number>();
  const [selected, setSelected] = useState(-1);
  const word = caret === undefined ? "" : wordBefore(text.slice(0, caret));
  const suggestions = suggest(word, columns, KEYWORDS[clause]);
  useLayoutEffect(() => {
    if (nextCaret.current !== undefined) field.current?.setSelectionRange(nextCaret.current, nextCaret.current);
    nextCaret.current = undefined;
  });

  function complete(name: string) {
    const start = (caret ?? 0) - word.length;
    nextCaret.current = start + name.length;
    onType(text.slice(0, start) + name + text.slice(caret).replace(/^\w+/, ""));
    setCaret(undefined);
  }
  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: suggestions.length - 1 + Number(selected < 0) }[event.key];
    const isWhole = columns.some(({ name }) => name === word);
    const taken = suggestions[event.key === "Tab" && !event.shiftKey && !isWhole ? Math.max(0, selected) : selected];
    if (event.isComposing) return;
    if (step !== undefined && suggestions.length > 0) setSelected((selected + step) % suggestions.length);
    else if (taken && ["Tab", "Enter"].includes(event.key)) complete(taken.name);
    else {
      setCaret(undefined);
      // The field wraps a long clause, but Enter asks the question, as it does in a field of one line.
      if (event.key !== "Enter") return;
      field.current?.form?.requestSubmit();
    }
    event.preventDefault();
  }
  function onInput({ currentTarget }: { currentTarget: HTMLTextAreaElement }) {
    onType(currentTarget.value);
    setCaret(currentTarget.selectionStart ?? undefined);
    setSelected(-1);
  }
  return (
    <div class="clause">
      <label for={clause}>{label}</label>
      <div class="clause-text">
        <textarea
          rows={1}
          enterkeyhint="go"
          ref={field}
          id={clause}
          aria-autocomplete="list"
          aria-controls={`${clause}-list`}
          aria-activedescendant={suggestions[selected] && `${clause}-${selected}`}
          placeholder={placeholder}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={text}
          onInput={onInput}
          onKeyDown={onKeyDown}
          onClick={() => setCaret(undefined)}
          onBlur={() => setCaret(undefined)}
        />
        <div id={`${clause}-list`} class="completions" role="listbox" aria-label="Suggestions" hidden={!suggestions[0]}>
          {suggestions.map(({ name, description }, index) => (
            <div
              key={name}
              id={`${clause}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === selected}
              onMouseDown={(event) => {
                // The field must keep the focus.
                event.preventDefault();
                complete(name);
              }}
            >
              <code>{name}</code>
              <span class="hint clip">
                <CoreText text={description} />
              </span>
            </div>
          ))}
        </div>
      </div>
      {children}
    </div>
  );
}
