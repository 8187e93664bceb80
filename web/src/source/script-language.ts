import { useAnswer } from "../state/answers";

/** Return the language of a file without an extension. For any other, the name tells it and nothing is asked. */
export function useScriptLanguage(file: { id: string; path: string }, isWanted: boolean): string | null | undefined {
  const answer = useAnswer("source.get", isWanted && !/[^/]\.[a-z]\w*$/i.test(file.path) ? { id: file.id } : undefined);
  return answer?.ok ? answer.data.language : undefined;
}
