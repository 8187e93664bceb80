/** Provides hooks that query the core. Each returns undefined until its answer arrives. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type AnswerCache, queryKey } from "../engine/answer-cache";
import type { Arguments, Command, Envelope, Result } from "../engine/engine";
import { useReport } from "./report";

/** Run a query exactly as given. If `args` is undefined, nothing is run. */
export function useEnvelope<Data>(command: string, args: object | undefined): Envelope<Data> | undefined {
  const { answers } = useReport();
  const key = args ? queryKey(command, args) : "";
  const [, redraw] = useState<object>();
  const held = useRef<{ key: string; answers: AnswerCache; envelope?: Envelope }>({ key, answers });
  // A served page gets new `answers` when the store changes.
  const isHeld = () => held.current.key === key && held.current.answers === answers;
  if (!isHeld() || !held.current.envelope) held.current = { key, answers, envelope: answers.peek(key) };
  const { envelope } = held.current;
  function receive(envelope: Envelope) {
    if (isHeld()) held.current = { key, answers, envelope };
    redraw({});
  }
  // This is a layout effect, because otherwise each answer that leads to another query would cost a frame.
  useLayoutEffect(() => (envelope || !args ? undefined : answers.ask(command, args, receive)), [key, answers]);
  return envelope as Envelope<Data> | undefined;
}

/** Run a query about the selected snapshot, unless `args` names another. */
export function useAnswer<C extends Command>(command: C, args: Arguments<C> | undefined) {
  const { snapshot } = useReport();
  return useEnvelope<Result<C>>(command, args && { snapshot: snapshot.id, ...args });
}
