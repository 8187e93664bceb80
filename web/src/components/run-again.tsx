import { useReport } from "../state/report";

/** Show the command that produced this page, with a flag to add to it. */
export function RunAgain({ flag }: { flag: string }) {
  const command = useReport().description.dataset === "live" ? "serve" : "export";
  return <code class="nowrap">{`coresample ${command} ${flag}`}</code>;
}
