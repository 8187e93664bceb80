/** Questions to the core, as hooks. Each gives nothing until its answer is there. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type AnswerCache, questionKey } from "../engine/answer-cache";
import type { Arguments, Command, Envelope, Result } from "../engine/engine";
import { useReport } from "./report";

/** Any question, exactly as it is given. Without arguments, nothing is asked. */
export function useEnvelope<Data>(command: string, args: object | undefined): Envelope<Data> | undefined {
  const { answers } = useReport();
  const key = args ? questionKey(command, args) : "";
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
  // Not after the paint, or each answer that leads to another question would cost a frame.
  useLayoutEffect(() => (envelope || !args ? undefined : answers.ask(command, args, receive)), [key, answers]);
  return envelope as Envelope<Data> | undefined;
}

/** A question about the reader's snapshot, unless it names another. */
export function useAnswer<C extends Command>(command: C, args: Arguments<C> | undefined) {
  const { snapshot } = useReport();
  return useEnvelope<Result<C>>(command, args && { snapshot: snapshot.id, ...args });
}
