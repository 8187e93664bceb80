import { Term } from "../../components/term";
import { useReport } from "../../state/report";
import { inactiveDays } from "./choices";

interface Props {
  author: string;
  active: boolean;
  bot?: boolean;
}

export function Author({ author, active, bot }: Props) {
  const definition = `No commit anywhere in the last ${inactiveDays(useReport())} days.`;
  return (
    <span class="with-tag">
      <span class="clip" title={author}>
        {author}
      </span>
      {bot && <span class="tag">bot</span>}
      {!bot && !active && (
        <span class="tag">
          <Term definition={definition}>inactive</Term>
        </span>
      )}
    </span>
  );
}
