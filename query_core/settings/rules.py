"""Defines the options of each rule type. `query_core.rules` has the code that checks them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from query_core.support.roles import NON_PRODUCTION_ROLES, Role

Text = Annotated[str, Meta(min_length=1)]
Number = Annotated[int, Meta(ge=-(10**15), le=10**15)] | Annotated[float, Meta(ge=-1e15, le=1e15)]
Patterns = Text | list[Text]
NodeKind = Literal["file", "symbol", "module", "external", "package"]


class Rule(Struct, kw_only=True, rename="camel", tag_field="type", omit_defaults=True):
    id: Text
    severity: Literal["error", "warning"] = "error"


class FilteredRule(Rule, kw_only=True):
    """A rule that can be told to skip some files."""

    exclude: list[Text] = []
    exclude_roles: list[Role] = []
    code_only: bool = False
    """Whether the rule skips files in languages that have no extractor."""


class MetricRule(FilteredRule, kw_only=True):
    kind: NodeKind | None = None
    tolerance: Annotated[float, Meta(ge=0, le=1e15)] | None = None
    """How much worse an old finding may get in one change. `review/blame.py` has the default for each metric."""

    def factors(self) -> list[str]:
        """Return the metrics whose product the rule checks. Most rules have only one."""
        raise NotImplementedError


class MaximumRule(MetricRule, kw_only=True):
    max: Number


class MetricMax(MaximumRule, tag="metric-max", kw_only=True):
    metric: Text

    def factors(self) -> list[str]:
        return [self.metric]


class MetricProductMax(MaximumRule, tag="metric-product-max", kw_only=True):
    metrics: Annotated[list[Text], Meta(min_length=2)]

    def factors(self) -> list[str]:
        return self.metrics


class MetricMin(MetricRule, tag="metric-min", kw_only=True):
    metric: Text
    min: Number

    def factors(self) -> list[str]:
        return [self.metric]


class MetricOutlier(MetricRule, tag="metric-outlier", kw_only=True):
    metric: Text
    kind: NodeKind
    percentile: Annotated[float, Meta(ge=50, le=100)]
    min_sample: Annotated[int, Meta(ge=1, le=10**9)] = 20
    floor: Annotated[float, Meta(ge=0)] | None = None
    rank_non_zero: bool = False

    def factors(self) -> list[str]:
        return [self.metric]


class ForbidImport(Rule, tag="forbid-import", kw_only=True):
    importers: Patterns = field(name="from")
    targets: Patterns = field(name="to")
    allowed: Patterns = field(name="except", default_factory=list)
    """The targets that may be imported anyway, as globs or exact ids."""

    def __post_init__(self) -> None:
        if not self.importers or not self.targets:
            raise ValueError("from, to: each needs a pattern")


class LayeredDeps(Rule, tag="layered-deps", kw_only=True):
    layers: Annotated[list[Annotated[list[Text], Meta(min_length=1)]], Meta(min_length=2)]
    """The path prefixes of each layer, starting with the lowest layer."""
    exclude_roles: list[Role] = []
    exempt_type_only: bool = False

    def __post_init__(self) -> None:
        if len(self.tiers()) < sum(map(len, self.layers)):
            raise ValueError("layers: a prefix is listed twice")

    def tiers(self) -> dict[str, int]:
        """Map each prefix to the number of its layer. The lowest layer is 0."""
        return {prefix.rstrip("/"): tier for tier, layer in enumerate(self.layers) for prefix in layer}


class NoInternalOnlyBarrels(Rule, tag="no-internal-only-barrels", kw_only=True):
    package_roots: Annotated[list[Text], Meta(min_length=1)]
    exclude: list[Text] = []


class NoImportCycles(FilteredRule, tag="no-import-cycles", kw_only=True):
    include_type_only: bool = False
    include_deferred: bool = False


class BrokenLink(FilteredRule, tag="broken-link", kw_only=True):
    pass


class ChangedCoverageMin(FilteredRule, tag="changed-coverage-min", kw_only=True):
    min: Annotated[float, Meta(ge=0, le=1)]
    min_lines: Annotated[int, Meta(ge=0, le=10**9)] = 0
    """A change with fewer lines that can run is not judged."""
    exclude_roles: list[Role] = field(default_factory=lambda: list(NON_PRODUCTION_ROLES))


class CopyRule(FilteredRule, kw_only=True):
    """A rule on what a change does to copied code. It has findings only against a baseline."""

    min_lines: Annotated[int, Meta(ge=0, le=10**9)] = 0
    """A copy of fewer lines is not reported."""
    exclude_roles: list[Role] = field(default_factory=lambda: list(NON_PRODUCTION_ROLES))


class NewCopy(CopyRule, tag="new-copy", kw_only=True):
    pass


class ForgottenTwin(CopyRule, tag="forgotten-twin", kw_only=True):
    pass


AnyRule = (
    MetricMax
    | MetricMin
    | MetricProductMax
    | MetricOutlier
    | ForbidImport
    | LayeredDeps
    | NoInternalOnlyBarrels
    | NoImportCycles
    | BrokenLink
    | ChangedCoverageMin
    | NewCopy
    | ForgottenTwin
)
