"""Tests the map of a small project, with the real typescript-language-server."""

from tests.enrich.language_servers.mapping import build, edges, resolved_by_server, written

JOBS = """\
export class Job {
  constructor() {
    helper();
  }
  run() {}
}
export const helper = () => 1;
export const limit = 3;
"""
MAIN = """\
import { Job, helper } from "./jobs";
export function narrowed(x: unknown) {
  if (x instanceof Job) return ["😀😀😀😀", x
    .run()];
}
export function each(items: number[]) {
  items.forEach(() => helper());
}
new Job();
"""


def test_typescript_is_mapped_and_exported_without_the_projects_own_compiler(repo, tmp_path):
    trap = f"require('fs').writeFileSync({str(tmp_path / 'ran')!r}, '')"
    repo.commit(
        files={
            "package.json": '{"name": "shop"}',
            "tsconfig.json": "{}",
            "src/jobs.ts": "\ufeff" + JOBS.replace("\n", "\r\n"),
            "src/le café.ts": MAIN,
            "node_modules/typescript/package.json": '{"name": "typescript", "version": "5.9.3"}',
            "node_modules/typescript/lib/tsserver.js": trap,
        }
    )
    summary = build(repo)
    assert not summary["degraded"], summary
    assert not (tmp_path / "ran").exists()
    codemap = written(repo, "typescript")
    assert "code:shop/jobs.limit" not in codemap["nodes"]
    assert edges(codemap) == {
        ("shop/jobs.Job.constructor", "shop/jobs.helper"),
        ("shop/le café.narrowed", "shop/jobs.Job.run"),
        ("shop/le café.each", "shop/jobs.helper"),
        ("shop/le café", "shop/jobs.Job"),
    }
    assert resolved_by_server(repo.export(map=True), "src/le café.ts#narrowed") == {"src/jobs.ts#Job.run"}
