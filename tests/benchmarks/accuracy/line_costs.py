"""Checks the line costs of every function: their sum, and that each line's text has the construct's keyword."""

import re
from collections import Counter

from corpus import EXAMPLES_SHOWN, Corpus, extract

KEYWORDS = {
    "if": r"\b(if|unless|guard|let)\b",
    "else-if": r"\b(if|elif|elsif|elseif)\b",
    "else": r"\belse\b",
    "loop": r"\b(for|foreach|while|until|do|loop|repeat)\b",
    "comprehension": r"[\[({]",
    "switch": r"\b(switch|match|case|when|select)\b",
    "catch": r"\b(catch|except|rescue|when)\b",
    "conditional": r"\?|\b(if|exit)\b",
    "boolean": r"&&|\|\||\b(and|or)\b",
}


def main() -> None:
    texts, counts, wrong = Corpus.from_command_line(__doc__).texts(), Counter[str](), []
    for path, facts in extract(texts).items():
        lines = texts[path].split("\n")
        for symbol in (symbol for symbol in facts.symbols if symbol.complexity):
            counts["functions"] += 1
            counts["with the right sum"] += (
                sum(each.cost for each in symbol.line_costs) == symbol.complexity.own_cognitive
            )
            for entry in symbol.line_costs:
                counts["costs"] += 1
                is_inside = symbol.start_line <= entry.line <= symbol.end_line
                if is_inside and re.search(KEYWORDS[entry.construct], lines[entry.line - 1], re.IGNORECASE):
                    counts["on the keyword's line"] += 1
                else:
                    wrong.append(f"  {path}:{entry.line}: {entry.construct}")
    print(", ".join(f"{count} {what}" for what, count in counts.items()), *wrong[:EXAMPLES_SHOWN], sep="\n")


if __name__ == "__main__":
    main()
