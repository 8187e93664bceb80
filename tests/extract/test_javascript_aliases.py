"""Checks the aliases that are read from configs. Each expected path is worked out by hand from its config."""

import pytest

from tests.extract.inline import empty, target_of

FILES = {"package.json": '{"name": "app", "dependencies": {"axios": "1"}}', **empty("src/lib/b.js", "mock.js")}
NODE = "const path = require('node:path'); const { join, resolve: abs } = require('path');"


def vite(alias, before=""):
    imports = "import path from 'path'; import { fileURLToPath, URL } from 'node:url'"
    return {"vite.config.ts": f"{imports}\n{before}\nexport default defineConfig({{ resolve: {{ alias: {alias} }} }})"}


@pytest.mark.parametrize(
    "configs",
    [
        vite("{ '@': path.resolve(__dirname, './src') }"),
        vite("{ '@/': `${path.resolve('src')}/` }"),
        vite("{ '@': '/src' }"),
        vite("{ '@': fileURLToPath(new URL('./src', import.meta.url)) }"),
        vite("{ '@/': new URL('./src/', import.meta.url).pathname }"),
        vite("[{ find: '@', replacement: import.meta.dirname + '/src' }]"),
        vite(r"[{ find: /^@\/(.*)$/, replacement: path.join(process.cwd(), 'src/$1') }]"),
        vite("{ '@/lib': r('lib'), '@': r('wrong') }", "const r = (p: string) => path.resolve(__dirname, 'src', p)"),
        vite("{ ...own }", "const here = path.dirname(fileURLToPath(import.meta.url)), own = { ['@']: here + '/src' }"),
        vite("Object.fromEntries(['lib'].map(name => [`@/${name}`, path.resolve('src', name)]))"),
        vite("shared", "import { shared } from './tools/paths'")
        | {"tools/paths.ts": "import * as p from 'path'; export const shared = { '@': p.join(__dirname, '../src') }"},
        {
            "vite.config.js": "\ufeffexport default async ({ mode }) => {\r\n"
            " const alias = { '@': '/src' }\r\n return { resolve: { alias } } }"
        },
        {"vitest.config.mts": "export default { test: { alias: { '@': `${__dirname}/src` } } }"},
        {"webpack.config.js": NODE + "module.exports = [{ resolve: { alias: { '@/lib/b$': abs('src/lib/b.js') } } }]"},
        {
            "build/webpack.base.js": NODE + "function to(d) { return join(__dirname, '..', d) }"
            "module.exports = { resolve: { alias: { '@': [to('gone'), to('src')] } } }"
        },
        {"rspack.config.cjs": NODE + "module.exports = { resolve: { alias: { '@/*': abs('src/*') } } }"},
        {
            "rollup.config.mjs": "import alias from '@rollup/plugin-alias'\n"
            "export default { plugins: [alias({ entries: [{ find: '@', replacement: 'src' }] })] }"
        },
        {"esbuild.mjs": "await build({ alias: { '@': './src' } })"},
        {".babelrc": '{"plugins": [["module-resolver", {"alias": {"^@/(.+)": "./src/\\\\1"}}]]} // A comment.'},
        {
            "jest.config.js": "module.exports = { moduleNameMapper: { 'b$': '<rootDir>/mock.js',"
            " '^@/(.*)$': '<rootDir>/src/$1' } }"
        },
        {"package.json": '{"jest": {"rootDir": "src", "moduleNameMapper": {"@/(.*)": "<rootDir>/$1"}}}'},
        {"vue.config.js": ""},
        {
            "craco.config.js": NODE
            + "module.exports = { chainWebpack(c) { c.resolve.alias.set('x', 'y').set('@', abs('src')) } }"
        },
        {"next.config.js": NODE + "module.exports = { webpack(c) { c.resolve.alias['@'] = abs('src'); return c } }"},
        {"astro.config.mjs": "export default defineConfig({ vite: { resolve: { alias: { '@': '/src' } } } })"},
        {"metro.config.js": NODE + "config.resolver.extraNodeModules = { '@': abs(__dirname, 'src') }"},
        {"deno.json": '{"imports": {"@/": "./src/"}}'},
    ],
)
def test_an_alias_is_read(configs):
    assert target_of(FILES | configs, "src/a.js", 'import "@/lib/b"') == "src/lib/b.js"
    assert target_of(FILES | configs, "src/a.js", 'import "@/lib/missing"') is None
    assert target_of(FILES | configs, "src/a.js", 'import "@scope/x"') == "npm:@scope/x"


@pytest.mark.parametrize(
    ("configs", "importer", "specifier", "target"),
    [
        (vite("{ axios: '/mock.js' }"), "src/a.js", "axios", "mock.js"),
        (vite("{ axios: '/mock.js' }"), "scripts/a.js", "axios", "npm:axios"),
        (vite("{ react: 'preact/compat' }"), "src/a.js", "react", "npm:preact"),
        (vite("{ lib: computed() }"), "src/a.js", "lib/b", None),
        (
            vite("{ '@': '/src' }") | {"server/tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./*"]}}}'},
            "server/a.ts",
            "@/lib/b",
            None,
        ),
        (
            {"other/vite.config.js": "export default { resolve: { alias: { '@': `${__dirname}/../src` } } }"},
            "src/a.js",
            "@/lib/b",
            None,
        ),
        (
            {"jest.config.json": '{"moduleNameMapper": {"^axios$": "<rootDir>/mock.js"}}'},
            "src/a.js",
            "axios",
            "npm:axios",
        ),
        ({"src/vue.js": "export default { alias: { x: './lib/b' } }"}, "src/a.js", "x", "npm:x"),
        ({"webpack.config.js": "module.exports = { resolve: { modules: ['src'] } }"}, "a.js", "lib/b", "src/lib/b.js"),
    ],
)
def test_where_an_alias_applies(configs, importer, specifier, target):
    assert target_of(FILES | configs, importer, f'import "{specifier}"') == target


@pytest.mark.parametrize(
    "configs",
    [
        vite("a", "const a = b, b = a"),
        vite("f(1)", "const f = x => ({ ...f(x), ...f(x) })"),
        vite("f", "const f = () => f"),
        vite("{ '@': f('a') }", "const f = x => f(x + x)"),
        vite("a60", "const a0 = [1]" + "".join(f", a{n + 1} = [...a{n}, ...a{n}]" for n in range(60))),
        vite("[" * 3000 + "]" * 3000),
        vite("[{ find: /(a+)+$/, replacement: '/src' }, { find: /(/, replacement: 1 }, null, 2]"),
        vite("{ '@': path.resolve(__dirname, '../../src') }"),
        vite("{ broken: ( }"),
        vite("other", "import other from './vite.config'"),
    ],
)
def test_a_hostile_or_broken_config_gives_no_alias(configs):
    assert target_of(FILES | configs, "src/a.js", f'import "@/{"a" * 60}/../lib/b"') is None
