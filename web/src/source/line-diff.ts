/** Lines up two versions of a text. */

/** Indexes into the two versions. A removed line has no `after`, and an added one no `before`. */
export interface Step {
  before?: number;
  after?: number;
}

/** Past this many pairs of lines, the part that differs is shown as replaced whole. */
const MOST_PAIRS = 16_000_000;

/** How many items two sequences share at their start, and then at their end. */
export function sharedEnds(a: ArrayLike<string>, b: ArrayLike<string>): [start: number, end: number] {
  const shorter = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shorter && a[start] === b[start]) start++;
  while (start + end < shorter && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return [start, end];
}

/** Gives the length of the longest common subsequence of `a` from `i` and `b` from `j`. */
function commonLengths(a: string[], b: string[]): (i: number, j: number) => number {
  const width = b.length + 1;
  const table = new Uint16Array((a.length + 1) * width);
  const at = (i: number, j: number) => table[i * width + j] ?? 0;
  for (let i = a.length - 1; i >= 0; i--)
    for (let j = b.length - 1; j >= 0; j--)
      table[i * width + j] = a[i] === b[j] ? at(i + 1, j + 1) + 1 : Math.max(at(i + 1, j), at(i, j + 1));
  return at;
}

/** The fewest removed and added lines. Where both happen in one place, the removed ones come first. */
export function diffLines(before: string[], after: string[]): Step[] {
  const [start, end] = sharedEnds(before, after);
  const [a, b] = [before.slice(start, before.length - end), after.slice(start, after.length - end)];
  const common = a.length * b.length <= MOST_PAIRS ? commonLengths(a, b) : () => 0;
  const steps: Step[] = Array.from({ length: start }, (_, index) => ({ before: index, after: index }));
  let [i, j] = [0, 0];
  while (i < a.length || j < b.length) {
    if (a[i] === b[j]) steps.push({ before: start + i++, after: start + j++ });
    else if (j === b.length || (i < a.length && common(i + 1, j) >= common(i, j + 1)))
      steps.push({ before: start + i++ });
    else steps.push({ after: start + j++ });
  }
  for (let left = end; left > 0; left--) steps.push({ before: before.length - left, after: after.length - left });
  return steps;
}

export const isShared = (step: Step) => step.before !== undefined && step.after !== undefined;

/** Where some lines were replaced by as many, each one's counterpart. */
export function counterparts(steps: Step[]): Map<Step, Step> {
  const pairs = new Map<Step, Step>();
  let run: Step[] = [];
  for (const step of [...steps, { before: 0, after: 0 }]) {
    if (!isShared(step)) {
      run.push(step);
      continue;
    }
    const added = run.filter(({ before }) => before === undefined);
    if (added.length * 2 === run.length)
      for (const [index, now] of added.entries()) pairs.set(now, run[index] as Step).set(run[index] as Step, now);
    run = [];
  }
  return pairs;
}

interface Stretch {
  steps: Step[];
  /** Far from any edit. */
  quiet: boolean;
}

const CONTEXT = 3;

/** The first line stays in sight, and so does a stretch that is too short to be worth hiding. */
export function stretches(steps: Step[]): Stretch[] {
  const found: Stretch[] = [];
  for (const [index, step] of steps.entries()) {
    const quiet = index > 0 && steps.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1).every(isShared);
    const last = found.at(-1);
    if (last?.quiet === quiet) last.steps.push(step);
    else found.push({ steps: [step], quiet });
  }
  return found.map(({ steps, quiet }) => ({ steps, quiet: quiet && steps.length > CONTEXT }));
}
