import type { Commands } from "../generated/contract";

export type Command = keyof Commands;
export type Arguments<C extends Command> = Commands[C]["arguments"];
export type Result<C extends Command> = Commands[C]["result"];

export type Envelope<Data = unknown> =
  | { ok: true; data: Data; warnings?: string[] }
  | { ok: false; error: string; code: number; reason: string; retryable: boolean };

/** Whatever answers commands. Views know nothing else about where answers come from. */
export interface Engine {
  /** Resolves when the engine is up, and rejects with a sentence for the reader when it cannot start. */
  ready: Promise<void>;
  /** Waits for the engine. Never rejects: a failure is an envelope too. */
  query(command: string, args?: unknown): Promise<Envelope>;
}

/** The answer when the core cannot be reached. */
export function unavailable(error: string): Envelope {
  return { ok: false, error, code: 74, reason: "unavailable_index", retryable: false };
}
