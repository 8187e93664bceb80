// Runs the unit tests in tests/ with Node's test runner. Node 20 cannot load TypeScript, so they are bundled first.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { WEB } from "./assets.mjs";

const outdir = mkdtempSync(join(tmpdir(), "coresample-web-tests-"));
try {
  buildSync({
    absWorkingDir: WEB,
    entryPoints: ["tests/*.test.ts"],
    outdir,
    outExtension: { ".js": ".cjs" },
    bundle: true,
    platform: "node",
    sourcemap: "inline",
    logLevel: "error",
  });
  const files = readdirSync(outdir).map((name) => join(outdir, name));
  const options = ["--enable-source-maps", "--test", "--test-reporter=spec"];
  process.exitCode = spawnSync(process.execPath, [...options, ...files], { stdio: "inherit" }).status ?? 1;
} finally {
  rmSync(outdir, { recursive: true });
}
