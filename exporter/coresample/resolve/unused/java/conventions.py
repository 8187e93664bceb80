"""Holds what we know of Java's and Spring's conventions. Any annotation or base that is not here keeps code alive."""

import re

from coresample.extract.languages.scoped.rules import OneOf, words

INERT_ANNOTATIONS = OneOf(r"""
    @(Deprecated|SuppressWarnings|SafeVarargs|FunctionalInterface|Nullable|No[nt][nN]ull|VisibleForTesting)
    @(Data|Getter|Setter|ToString|EqualsAndHashCode|(No|All|Required)ArgsConstructor|(Super)?Builder|Accessors)
    @(Slf4j|Log4j2?|UtilityClass|SneakyThrows|ApiModel|Schema|Transactional|Param|Json(Include|IgnoreProperties))
""")
"""They register nothing."""

PLAIN_BEANS = OneOf(r"""
    @(Service|Component|Repository|(Rest)?Controller(Advice)?|Configuration|SpringBootApplication|Enable\w+|Entity|Table)
    @(RequestMapping|Validated|Api|Tag|CacheConfig|Profile|Order|Primary|Lazy|ConditionalOn\w+|Override)
""")
"""A framework creates such a class, but calls only its annotated methods, its overrides and its accessors."""

INERT_BASES = OneOf(r"Serializable Cloneable (Runtime|IO|IllegalArgument|IllegalState)?Exception")

REPOSITORIES = OneOf(r"(Jpa|Mongo|(List|Reactive)?(Crud|PagingAndSorting))?Repository JpaSpecificationExecutor")
"""Spring Data implements these. It calls no method that a subtype declares."""

HOOKS = words("""
    main premain agentmain readObject readObjectNoData writeObject readResolve writeReplace finalize clone equals
    hashCode toString compareTo close shutdown valueOf of from fromString fromValue parse builder toBuilder build
    newInstance getInstance provider canEqual fillInStackTrace printStackTrace initCause
""")

ACCESSOR = re.compile(r"(?:get|set|is|with)[A-Z_\d]|(?:get|set|is)[a-z][A-Z]")
"""JPA, Jackson and templates call these by the name of a property."""

FOUND_BY_NAME = re.compile(r"(?:Impl|BeanInfo|Editor|_\w*)$|^V\d")
"""Spring Data's fragments, JavaBeans' companions, resource bundles and migrations."""

PUBLISHES = re.compile(
    r"<distributionManagement\b|maven[-.]publish|nexus-staging|central-publishing|maven-gpg-plugin|\buploadArchives\b"
)
FOR_OTHERS = re.compile(r"(?i)(?:^|[-_/])(?:starters?|api|sdk|client|spi|plugins?|autoconfigure)(?:$|[-_/])")
"""The folders of modules that other repositories probably use."""

NO_APPLICATION = re.compile(r"(?i)sample|example|demo|test|benchmark")
BUILD_FILE = re.compile(r"(?:^|/)pom\.xml$|\.gradle(?:\.kts)?$")

MAY_NAME_CODE = re.compile(
    r"""(?ix) \.(?:java|kts?|scala|groovy|gradle|clj[cs]?|aj|xml|properties|ya?ml|x?html?|jspx?|jspf|tagx?|tld|ftlh?|vm
        |mustache|hbs|peb|jte|fxml|jrxml|drl|bpmn|sql|sh|bat|cmd|conf|cfg|ini|toml|pro|mf|g4|jj|flex|md|adoc|c|cc|cpp)$
    | (?:^|/)(?:META-INF/|Dockerfile|Makefile|Procfile)
    | (?:^|/)resources/(?!static/|public/).*\.(?:js|json|txt|py|rb|lua)$"""
)
