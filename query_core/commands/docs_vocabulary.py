from typing import Annotated

from msgspec import Meta

from query_core.contract.arguments import SnapshotArguments
from query_core.contract.results import Result
from query_core.documents.contract import DocsResult, header
from query_core.documents.library import library
from query_core.documents.words import EXTRACTOR_VERSION, vocabulary
from query_core.execution.command import command
from query_core.execution.context import Context


class VocabularyArguments(SnapshotArguments, kw_only=True):
    limit: Annotated[int, Meta(ge=1)]


class ScoredTerm(Result, kw_only=True):
    term: str
    score: float


class Vocabulary(DocsResult, kw_only=True):
    terms: list[ScoredTerm]
    extractor_version: int


@command("docs.vocabulary", "The project's own names, as its documents use them: for a glossary or search hints.")
def docs_vocabulary(context: Context, args: VocabularyArguments) -> Vocabulary:
    docs = library(context.snapshot(args.snapshot))
    if docs.texts is None:
        context.warn("This export was made with `--source none`, so only titles and tags count.")
    terms = [ScoredTerm(term=term, score=score) for term, score in vocabulary(docs)[: args.limit]]
    return Vocabulary(**header(docs.snapshot), terms=terms, extractor_version=EXTRACTOR_VERSION)
