import { Term } from "../../components/term";
import { useReport } from "../../state/report";
import { quietDays } from "./choices";

interface Props {
  author: string;
  active: boolean;
  bot?: boolean;
}

export function Author({ author, active, bot }: Props) {
  const quiet = `No commit anywhere in the last ${quietDays(useReport())} days.`;
  return (
    <span class="with-tag">
      <span class="clip" title={author}>
        {author}
      </span>
      {bot && <span class="tag">bot</span>}
      {!bot && !active && (
        <span class="tag">
          <Term meaning={quiet}>quiet</Term>
        </span>
      )}
    </span>
  );
}
