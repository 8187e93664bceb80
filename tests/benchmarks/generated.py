"""Generates a git repository of any size, with about 100 lines and one commit per file.

The same size gives the same commits. They span five years at every size, so any window grows with the repository.
"""

import argparse
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from posixpath import relpath
from random import Random

FIRST_SECOND = 1_609_459_200  # 2021-01-01
SECONDS = 5 * 365 * 86_400
FILES_PER_AUTHOR = 100
FILES_PER_AREA = 1250
FILES_PER_PACKAGE = 20
HUBS = 12

SUBJECTS = """account address alert archive asset audit badge balance basket batch budget cache campaign carrier catalog
channel claim contract coupon credit customer delivery device discount draft event export feed filter forecast grant
inbox invoice journal label ledger license locale member message metric order parcel partner payment permit plan policy
price profile quota receipt refund region review route schedule session shipment stock supplier tariff ticket"""
ACTIONS = """apply build check collect compare convert count find format group load match merge parse rank read resolve
select settle sort split store update verify"""
NOUNS, VERBS = SUBJECTS.split(), ACTIONS.split()


@dataclass(eq=False)
class File:
    path: PurePosixPath
    functions: list[str]
    methods: list[str] = field(default_factory=list)
    imports: list["File"] = field(default_factory=list)
    parts: dict[str, str] = field(default_factory=dict)
    """The present text of each function and method, or of each section of a document."""

    @property
    def class_name(self) -> str:
        return self.path.stem.title().replace("_", "")

    @property
    def is_test(self) -> bool:
        return self.path.parts[0] == "tests"


def names(random: Random, count: int, first_words: list[str] = VERBS) -> list[str]:
    pairs = random.sample(range(len(first_words) * len(NOUNS)), count)
    return [f"{first_words[pair // len(NOUNS)]}_{NOUNS[pair % len(NOUNS)]}" for pair in pairs]


def skewed(random: Random, mean: float, most: int) -> int:
    return min(most, max(1, round(mean * random.lognormvariate(-0.32, 0.8))))


def plan_package(random: Random, folder: str, suffix: str, earlier: list[File]) -> list[File]:
    """Plan modules that import their neighbours, recent packages and the hubs, which are the very first modules."""
    modules: list[File] = []
    for stem in names(random, 1 + skewed(random, FILES_PER_PACKAGE, 200), NOUNS):
        functions = skewed(random, 5.8, 80)
        members = names(random, functions + (skewed(random, 4, 40) if random.random() < 0.6 else 0))
        pools = [modules, modules, modules, earlier[-80:], earlier[:HUBS]]
        wanted = [random.choice(pool) for pool in random.choices(pools, k=random.randint(1, 7)) if pool]
        path = PurePosixPath(folder, stem + suffix)
        modules.append(File(path, members[:functions], members[functions:], list(dict.fromkeys(wanted))))
    if random.random() < 0.05:
        modules[0].imports.append(modules[-1])
        modules[-1].imports = list(dict.fromkeys([modules[0], *modules[-1].imports]))
    return modules


def plan_files(random: Random, count: int) -> list[File]:
    """Plan all the files, in the order in which they are committed."""
    areas = names(random, 2 + count // FILES_PER_AREA, NOUNS)
    files: list[File] = []
    code: dict[tuple[str, str], list[File]] = {}
    hubs: dict[str, list[File]] = {}
    documents: list[File] = []
    folders: set[str] = set()
    packages: set[PurePosixPath] = set()
    while len(files) < count:
        root, suffix = ("web", ".ts") if len(folders) % 12 == 3 else ("shop", ".py")
        area = random.choice(areas) if root in hubs else "common"
        subfolder = f"{area}/{random.choice(VERBS[:8])}/{random.choice(NOUNS)}"
        if f"{root}/{subfolder}" in folders:
            continue
        folders.add(f"{root}/{subfolder}")
        earlier = code.setdefault((root, area), list(hubs.get(root, [])))
        modules = plan_package(random, f"{root}/{subfolder}", suffix, earlier)
        hubs.setdefault(root, modules[:HUBS])
        earlier += modules
        if root == "shop":
            new = [folder for folder in modules[0].path.parents[:-1] if folder not in packages]
            files += [File(folder / "__init__.py", []) for folder in new]
            packages.update(new)
        for module in modules:
            files.append(module)
            if root == "shop" and random.random() < 0.25:
                tests = [f"test_{name}" for name in module.functions]
                files.append(
                    File(PurePosixPath("tests", subfolder, f"test_{module.path.name}"), tests, imports=[module])
                )
        if root == "shop" and random.random() < 0.6:
            linked = [modules[0], *random.sample(documents[-20:], min(2, len(documents)))]
            documents.append(File(PurePosixPath("docs", f"{subfolder}.md"), names(random, 5), imports=linked))
            files.append(documents[-1])
    kept = set(files[:count])
    for file in kept:
        file.imports = [other for other in file.imports if other in kept]
    return files[:count]


def statements(random: Random, file: File, name: str) -> Iterator[tuple[str, str]]:
    """Yield a function's statements, each as a condition (possibly empty) and the value to add if it holds."""
    own = [other for other in file.functions if other < name]
    for _ in range(skewed(random, 5.2, 60)):
        value = f"len(items) * {random.randrange(2, 9999)}"
        if file.imports and random.random() < 0.3:
            other = random.choice(file.imports)
            called = f"{other.functions[0]}(items, total)"
            value = f"{other.class_name}().{other.methods[0]}(items, total)" if other.methods else called
            value = random.choice([value, called, called])
        elif own and random.random() < 0.15:
            value = f"{random.choice(own)}(items, total)"
        comparison = f"{random.choice(['total', 'limit'])} {random.choice('<>')} {random.randrange(999)}"
        yield random.choice(["", "", comparison, comparison, f"{comparison} and items"]), value


def python_function(random: Random, file: File, name: str) -> str:
    is_method = name in file.methods
    lines = [f"def {name}({'self, ' * is_method}items, limit):", f'    """{name.replace("_", " ").capitalize()}."""']
    lines.append("    total = 0")
    depth = 1
    for condition, value in statements(random, file, name):
        depth = random.randint(1, depth)
        if random.random() < 0.1:
            lines.append("    " * depth + "for limit in items:")
            depth += 1
        if condition:
            lines.append("    " * depth + f"if {condition}:")
            depth += 1
        lines.append("    " * depth + f"total += {value}")
    return "".join(f"{'    ' * is_method}{line}\n" for line in [*lines, "    return total"])


def python_test(random: Random, name: str) -> str:
    call = name.removeprefix("test_")
    checks = (f"    assert {call}([{random.randrange(99)}], {limit}) > {random.randrange(999)}\n" for limit in range(6))
    return f"def {name}():\n{''.join(checks)}"


def typescript_function(random: Random, file: File, name: str) -> str:
    is_method = name in file.methods
    lines = [f"{'export function ' * (not is_method)}{name}(items: number[], limit: number): number {{"]
    lines.append("  let total = 0;")
    for condition, value in statements(random, file, name):
        step = f"total += {'new ' * value[0].isupper()}{value.replace('len(items)', 'items.length')};"
        lines += [f"  if ({condition.replace('and', '&&')}) {{", f"    {step}", "  }"] if condition else [f"  {step}"]
    return "".join(f"{'  ' * is_method}{line}\n" for line in [*lines, "  return total;", "}"])


def write_part(random: Random, file: File, name: str) -> None:
    if file.path.suffix == ".md":
        sentences = (f"We {random.choice(VERBS)} each {' '.join(random.sample(NOUNS, 4))}.\n" for _ in range(6))
        file.parts[name] = f"## {name.replace('_', ' ').capitalize()}\n\n{''.join(sentences)}"
    elif file.is_test:
        file.parts[name] = python_test(random, name)
    else:
        file.parts[name] = (python_function if file.path.suffix == ".py" else typescript_function)(random, file, name)


def import_line(file: File, other: File) -> str:
    relative = relpath(other.path, file.path.parent)
    if file.path.suffix == ".md":
        return f"See [{other.path.stem}]({relative}).\n"
    used = ", ".join(
        other.functions if file.is_test else [other.functions[0], *[other.class_name][: len(other.methods)]]
    )
    if file.path.suffix == ".ts":
        return f'import {{ {used} }} from "./{relative.removesuffix(".ts")}";\n'
    return f"from {'.'.join(other.path.with_suffix('').parts)} import {used}\n"


def text_of(file: File) -> str:
    title = " ".join(file.path.with_suffix("").parts).replace("_", " ").capitalize()
    heading = {".md": f"# {title}\n", ".ts": f"// {title}\n", ".py": f'"""{title}."""\n'}[file.path.suffix]
    blocks = [heading + "".join(import_line(file, other) for other in file.imports)]
    blocks += [file.parts[name] for name in file.functions]
    if methods := "\n".join(file.parts[name] for name in file.methods):
        is_python = file.path.suffix == ".py"
        name = file.class_name
        blocks.append(f"class {name}:\n{methods}" if is_python else f"export class {name} {{\n{methods}}}\n")
    return "\n".join(blocks)


def data(text: str) -> str:
    return f"data {len(text)}\n{text}\n"


def commits(random: Random, files: list[File]) -> Iterator[str]:
    """Yield a stream for `git fast-import`. Each commit adds a file and edits a few. Some files are later renamed."""
    authors = 5 + len(files) // FILES_PER_AUTHOR
    editable: list[File] = []
    drafts: dict[File, PurePosixPath] = {}
    for number, added in enumerate(files):
        for name in added.functions + added.methods:
            write_part(random, added, name)
        is_last = number == len(files) - 1
        if not is_last and random.random() < 0.03:
            drafts[added] = added.path.with_stem(f"{added.path.stem}_old")
        edited = random.sample(editable, min(len(editable), random.choice([0, 1, 1, 1, 2, 3])))
        edited += [file.imports[0] for file in edited if file.imports and random.random() < 0.4]
        edited = [file for file in dict.fromkeys(edited) if file.parts and file is not added]
        for file in edited:
            write_part(random, file, random.choice(list(file.parts)))
        if added.parts:
            editable += [added] * min(100, int(random.paretovariate(1.1)))
        # Authors come and go, and the first few stay.
        newcomer = authors * number // len(files) - int(random.expovariate(8 / authors))
        author = 1 + (max(0, newcomer) if random.random() < 0.75 else int(random.expovariate(0.5)) % 5)
        second = FIRST_SECOND + SECONDS * number // len(files)
        subject = f"{random.choice(['Add', 'Add', 'Add', 'Fix'])} {added.path.stem.replace('_', ' ')}"
        yield f"commit refs/heads/main\ncommitter Author {author} <author{author}@example.com> {second} +0000\n"
        yield data(subject)
        for file in [file for file in drafts if is_last or (file is not added and random.random() < 0.01)]:
            yield f"R {drafts.pop(file)} {file.path}\n"
        for file in [added, *edited]:
            yield f"M 100644 inline {drafts.get(file, file.path)}\n{data(text_of(file))}"


def generate(folder: Path, files: int) -> Path:
    random = Random(0)
    folder.mkdir(parents=True)
    git = ["git", "-C", str(folder)]
    subprocess.run([*git, "init", "--quiet", "--initial-branch=main"], check=True)
    with subprocess.Popen([*git, "fast-import", "--quiet"], stdin=subprocess.PIPE) as importer:
        importer.stdin.writelines(piece.encode() for piece in commits(random, plan_files(random, files)))
    if importer.returncode:
        raise subprocess.CalledProcessError(importer.returncode, importer.args)
    subprocess.run([*git, "reset", "--quiet", "--hard"], check=True)
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to make the repository; it must not exist")
    parser.add_argument("--files", type=int, default=50_000)
    arguments = parser.parse_args()
    generate(arguments.folder, arguments.files)


if __name__ == "__main__":
    main()
