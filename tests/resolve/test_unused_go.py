"""Unused Go code, in a module whose rows were worked out by hand. A name with `dead` in it is unused."""

_MODULE = {
    "go.mod": "module example.test/app\n",
    "main.go": """package main

import (
	st "example.test/app/internal/store"
	. "example.test/app/internal/dotted"
)

var handlers = map[string]func(){"a": inTable}

func main() { st.Open().Close(); Dotted(); platform() }
func init() {}
func inTable() {}

// DeadExported calls deadHelper.
func DeadExported() { deadHelper(deadOptions{}) }
func deadHelper(o deadOptions) { DeadExported() }

type deadOptions struct{}

//export fromC
func fromC() {}
func inAssembly(x int) int
func onlyTested() {}
""",
    "main_linux.go": "//go:build linux\n\npackage main\n\nfunc platform() { onLinux() }\nfunc onLinux() {}\n",
    "main_other.go": "//go:build !linux\n\npackage main\n\nfunc platform() {}\n",
    "main_test.go": "package main\n\nfunc TestIt() { onlyTested() }\n",
    "magefile.go": "//go:build mage\n\npackage main\n\nfunc Build() {}\n",
    "internal/dotted/dotted.go": "package dotted\n\nfunc Dotted() {}\n",
    "internal/store/store.go": """package store

type Store struct{}
type sealed interface{ seal() }

var _ sealed = Store{}

func Open() *Store { return nil }
func DeadOpen() {}
func (Store) seal() {}
func (s *Store) Close() {}
func (s *Store) MarshalJSON() {}
func (s *Store) deadMethod() {}
""",
    "api/api.go": "package api\n\nfunc Public() { private() }\nfunc private() {}\nfunc deadPrivate() {}\n",
    "plugin/plugin.go": "package main\n\nfunc LookedUp() {}\n",
}


def test_go_lists_what_no_other_module_can_import_and_nothing_names(repo):
    repo.commit(files=_MODULE)
    answers = repo.export()
    rows = {row["name"]: row for row in answers("unused.list")["rows"]}
    assert set(rows) == {"DeadExported", "deadHelper", "deadOptions", "DeadOpen", "Store.deadMethod", "deadPrivate"}
    assert rows["DeadExported"]["span"] == {"startLine": 14, "endLine": 15}
    assert [row["name"] for row in answers("unused.list", only_tests=True)["rows"]] == ["onlyTested"]
