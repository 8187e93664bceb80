"""Every type of section, by the name under which it is stored."""

from query_core.dataset import (
    calls,
    complexity,
    copy_changes,
    coverage,
    diff,
    documents,
    duplicates,
    imported,
    public_api,
    refactorings,
    sections,
    suites,
    unparsed,
    unused,
)
from query_core.dataset.policy import Section

SECTION_TYPES: dict[str, type[Section]] = {
    found.name: found
    for module in (
        sections,
        calls,
        complexity,
        copy_changes,
        coverage,
        diff,
        documents,
        duplicates,
        imported,
        public_api,
        refactorings,
        suites,
        unparsed,
        unused,
    )
    for found in vars(module).values()
    if isinstance(found, type) and issubclass(found, Section) and found is not Section
}
