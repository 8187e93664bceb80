"""Cuts random pieces out of the cases. Whatever is left must be read and judged without a crash."""

import os
import random

from coresample.extract.languages import language_of
from query_core.compatibility.judging import Context, judge
from query_core.compatibility.surface import Declaration
from tests.query_core.compatibility.cases import CASES

TIMES = int(os.environ.get("FUZZ_TIMES", "1"))
_FAMILIES = {"typescript": "javascript", "c": "cpp"}


def damaged(text, chance):
    start = chance.randrange(len(text) + 1)
    return text[:start] + text[start + chance.choice([1, 1, 2, 5, 1000]) :]


def test_fuzz_damaged_code_still_gives_offers_and_verdicts():
    chance, judged = random.Random(int(os.environ.get("FUZZ_SEED", "1"))), 0
    for case in CASES * 5 * TIMES:
        family = _FAMILIES.get(case.language, case.language)
        for path, text in case.files("after", "lib"):
            facts = language.extract(damaged(text, chance)) if (language := language_of(path)) else None
            signatures = {symbol.name: symbol.signature for symbol in facts.symbols} if facts else {}
            for offer in facts.offers if facts else ():
                header, traits = offer.header or signatures.get(offer.symbol, ""), frozenset(offer.traits.split())
                old, new = (
                    Declaration(f"{family}:lib", offer.name, offer.kind, True, traits, [], each, 0, 1, None)
                    for each in (header, damaged(header, chance))
                )
                reasons = judge(old, new, Context(is_typed=True)) + judge(new, old, Context(is_typed=False))
                assert all(reason.text.endswith(".") and reason.text.count("`") % 2 == 0 for reason in reasons)
                judged += bool(reasons)

    assert judged > 100
