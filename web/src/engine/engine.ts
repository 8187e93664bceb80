import type { Commands } from "../generated/contract";

export type Command = keyof Commands;
export type Arguments<C extends Command> = Commands[C]["arguments"];
export type Result<C extends Command> = Commands[C]["result"];

export type Envelope<Data = unknown> =
  | { ok: true; data: Data; warnings?: string[] }
  | { ok: false; error: string; code: number; reason: string; retryable: boolean };

/** Answers commands. The views know nothing else about where answers come from. */
export interface Engine {
  /** Resolves when the engine has started. If it cannot start, this rejects with a message for the reader. */
  ready: Promise<void>;
  /** Run a command once the engine is ready. This never rejects, because a failure is an envelope too. */
  query(command: string, args?: unknown): Promise<Envelope>;
}

/** Return the envelope for a query that could not reach the core. */
export function unavailable(error: string): Envelope {
  return { ok: false, error, code: 74, reason: "unavailable_index", retryable: false };
}
