import { useReport } from "../state/report";

/** The command that made what the reader sees, with the flag that would give more. */
export function RunAgain({ flag }: { flag: string }) {
  const command = useReport().description.dataset === "live" ? "serve" : "export";
  return <code class="nowrap">{`coresample ${command} ${flag}`}</code>;
}
