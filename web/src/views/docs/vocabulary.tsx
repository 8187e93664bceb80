import { Ask } from "../../components/ask";
import { CsvButton } from "../../components/download";
import { Bar, Card, Empty } from "../../components/layout";
import { useLength } from "../../components/lists";
import { linkWith } from "../../state/route";

const FIRST_TERMS = 90;

export function VocabularyTab() {
  const limit = useLength("terms", FIRST_TERMS);
  return (
    <Ask command="docs.vocabulary" args={{ limit }}>
      {({ terms }) => (
        <Card
          title="The project’s own terms"
          lead="From tags, titles, wiki links, bold names and acronyms, the highest score first. A start for a glossary."
          actions={terms.length > 0 && <CsvButton name="vocabulary" rows={() => terms} />}
        >
          {terms.length === 0 && <Empty>No tag, title, bold word or acronym here looks like a name.</Empty>}
          <ol class="vocabulary">
            {terms.map(({ term, score }) => (
              <li key={term}>
                <span class="clip">{term}</span>
                <Bar share={score / (terms[0]?.score ?? 1)} />
                <span class="hint number">{score.toFixed(1)}</span>
              </li>
            ))}
          </ol>
          {terms.length === limit && (
            <p class="list-foot">
              <a href={linkWith({ terms: limit * 5 })}>Show more</a>
            </p>
          )}
        </Card>
      )}
    </Ask>
  );
}
