/** Defines the messages between the page and the worker. */

export const RUNTIME_PARTS = ["worker", "wasm", "stdlib", "packages", "core"] as const;

/** Dataset chunks by name, still gzipped and in base64. */
export type Chunks = Record<string, string>;

export interface Boot {
  runtime: Record<(typeof RUNTIME_PARTS)[number], ArrayBuffer>;
  /** The whole dataset for a single file, and no chunks for a site. */
  chunks: Chunks;
}

export interface Question {
  id: number;
  command: string;
  argumentsJson: string;
  /** The chunks that the worker requested in its last reply to this query. */
  chunks: Chunks;
}

/** An answer, or a request for chunks. The query needs the first chunk, and will probably need the others next. */
export type Reply =
  { type: "answer"; id: number; envelopeJson: string } | { type: "wanted"; id: number; names: string[] };

export type WorkerMessage = { type: "ready" } | { type: "failed"; message: string } | Reply;
