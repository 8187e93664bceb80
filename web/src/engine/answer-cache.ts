import type { Opening } from "./embedded";
import type { Arguments, Command, Engine, Envelope, Result } from "./engine";

const CAPACITY = 200;

/** The same question gives the same key, whatever order its arguments are in. */
export function questionKey(command: string, args: object): string {
  const given = Object.entries(args).filter(([, value]) => value !== undefined);
  return command + JSON.stringify(given.sort(([a], [b]) => (a < b ? -1 : 1)));
}

interface Waiting {
  command: string;
  args: object;
  receivers: Set<(envelope: Envelope) => void>;
}

/**
 * Remembers answers, so that Back is instant. It starts with those that the exporter embedded.
 * The engine gets a batch only when it has answered the last, so what nobody waits for by then is never asked.
 */
export class AnswerCache {
  private readonly embedded: Map<string, Envelope>;
  private readonly recent = new Map<string, Envelope>();
  private readonly waiting = new Map<string, Waiting>();
  private readonly spare: Waiting[] = [];
  private asking = false;

  constructor(
    private readonly engine: Engine,
    embedded: Opening["answers"],
  ) {
    this.embedded = new Map(embedded.map((answer) => [questionKey(answer.command, answer.arguments), answer.envelope]));
  }

  peek(key: string): Envelope | undefined {
    return this.embedded.get(key) ?? this.recent.get(key);
  }

  /** Gives back the function that withdraws the question. */
  ask(command: string, args: object, receive: (envelope: Envelope) => void): () => void {
    const key = questionKey(command, args);
    const known = this.peek(key);
    const question = this.waiting.get(key) ?? { command, args, receivers: new Set() };
    if (known) receive(known);
    else {
      this.waiting.set(key, question);
      question.receivers.add(receive);
      this.work();
    }
    return () => question.receivers.delete(receive);
  }

  /** Rejects with the answer's error. */
  async data<C extends Command>(command: C, args: Arguments<C>): Promise<Result<C>> {
    const envelope = await new Promise<Envelope>((resolve) => this.ask(command, args, resolve));
    if (!envelope.ok) throw new Error(envelope.error);
    return envelope.data as Result<C>;
  }

  /** It is asked while nothing else is. */
  whenIdle<C extends Command>(command: C, args: Arguments<C>): Promise<Envelope<Result<C>>> {
    return new Promise<Envelope>((resolve) => {
      this.spare.push({ command, args, receivers: new Set([resolve]) });
      this.work();
    }) as Promise<Envelope<Result<C>>>;
  }

  private async work(): Promise<void> {
    if (this.asking) return;
    this.asking = true;
    await this.engine.ready.catch(() => {});
    for (;;) {
      const batch = [...this.waiting.values()];
      const spare = batch.length > 0 ? undefined : this.spare.shift();
      if (batch.length > 0) await Promise.all(batch.map((question) => this.answer(question)));
      else if (spare) await this.answer(spare);
      else break;
    }
    this.asking = false;
  }

  private async answer(question: Waiting): Promise<void> {
    const { command, args, receivers } = question;
    const key = questionKey(command, args);
    const envelope = receivers.size > 0 && (this.peek(key) ?? (await this.engine.query(command, args)));
    if (this.waiting.get(key) === question) this.waiting.delete(key);
    if (!envelope) return;
    this.remember(key, envelope);
    for (const receive of receivers) receive(envelope);
  }

  private remember(key: string, envelope: Envelope): void {
    // A chunk that did not load may do so the next time, and a busy store may be free.
    if (envelope.ok || !(envelope.retryable || envelope.reason === "unavailable_index")) this.recent.set(key, envelope);
    for (const oldest of this.recent.keys()) {
      if (this.recent.size <= CAPACITY) break;
      this.recent.delete(oldest);
    }
  }
}
