import type { Opening } from "./embedded";
import type { Arguments, Command, Engine, Envelope, Result } from "./engine";

const CAPACITY = 200;

/** Return a query's cache key, which does not depend on the order of its arguments. */
export function queryKey(command: string, args: object): string {
  const given = Object.entries(args).filter(([, value]) => value !== undefined);
  return command + JSON.stringify(given.sort(([a], [b]) => (a < b ? -1 : 1)));
}

interface Waiting {
  command: string;
  args: object;
  receivers: Set<(envelope: Envelope) => void>;
}

/**
 * Caches answers, so that Back is instant. It starts with the answers that the exporter embedded. The engine is sent a
 * batch of queries only after it has answered the previous batch, so a query that was cancelled in the meantime never
 * runs.
 */
export class AnswerCache {
  private readonly embedded: Map<string, Envelope>;
  private readonly recent = new Map<string, Envelope>();
  private readonly waiting = new Map<string, Waiting>();
  private readonly idleQueue: Waiting[] = [];
  private asking = false;

  constructor(
    private readonly engine: Engine,
    embedded: Opening["answers"],
  ) {
    this.embedded = new Map(embedded.map((answer) => [queryKey(answer.command, answer.arguments), answer.envelope]));
  }

  peek(key: string): Envelope | undefined {
    return this.embedded.get(key) ?? this.recent.get(key);
  }

  /** Pass a query's answer to `receive`, at once if it is cached. Return a function that cancels the query. */
  ask(command: string, args: object, receive: (envelope: Envelope) => void): () => void {
    const key = queryKey(command, args);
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

  /** Return a query's data, or reject with its error. */
  async data<C extends Command>(command: C, args: Arguments<C>): Promise<Result<C>> {
    const envelope = await new Promise<Envelope>((resolve) => this.ask(command, args, resolve));
    if (!envelope.ok) throw new Error(envelope.error);
    return envelope.data as Result<C>;
  }

  /** Run a query at low priority, when no other query is waiting. */
  whenIdle<C extends Command>(command: C, args: Arguments<C>): Promise<Envelope<Result<C>>> {
    return new Promise<Envelope>((resolve) => {
      this.idleQueue.push({ command, args, receivers: new Set([resolve]) });
      this.work();
    }) as Promise<Envelope<Result<C>>>;
  }

  private async work(): Promise<void> {
    if (this.asking) return;
    this.asking = true;
    await this.engine.ready.catch(() => {});
    for (;;) {
      const batch = [...this.waiting.values()];
      const idle = batch.length > 0 ? undefined : this.idleQueue.shift();
      if (batch.length > 0) await Promise.all(batch.map((question) => this.answer(question)));
      else if (idle) await this.answer(idle);
      else break;
    }
    this.asking = false;
  }

  private async answer(question: Waiting): Promise<void> {
    const { command, args, receivers } = question;
    const key = queryKey(command, args);
    const envelope = receivers.size > 0 && (this.peek(key) ?? (await this.engine.query(command, args)));
    if (this.waiting.get(key) === question) this.waiting.delete(key);
    if (!envelope) return;
    this.store(key, envelope);
    for (const receive of receivers) receive(envelope);
  }

  private store(key: string, envelope: Envelope): void {
    // Temporary failures are not cached: a missing chunk may load next time, and a busy store may be free.
    if (envelope.ok || !(envelope.retryable || envelope.reason === "unavailable_index")) this.recent.set(key, envelope);
    for (const oldest of this.recent.keys()) {
      if (this.recent.size <= CAPACITY) break;
      this.recent.delete(oldest);
    }
  }
}
