import { Term } from "../../components/term";
import { useReport } from "../../state/report";
import { linkTo } from "../../state/route";
import { inactiveDays } from "./choices";

interface Props {
  person: string;
  active: boolean;
  bot?: boolean;
}

export const personHref = (person: string) => linkTo("person", { name: person });

export function PersonLink({ person }: { person: string }) {
  return <a href={personHref(person)}>{person}</a>;
}

export function Author({ person, active, bot }: Props) {
  const definition = `No commit anywhere in the last ${inactiveDays(useReport())} days.`;
  return (
    <span class="with-tag">
      <a class="clip" title={person} href={personHref(person)}>
        {person}
      </a>
      {bot && <span class="tag">bot</span>}
      {!bot && !active && (
        <span class="tag">
          <Term definition={definition}>inactive</Term>
        </span>
      )}
    </span>
  );
}
