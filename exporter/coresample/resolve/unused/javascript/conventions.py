"""Lists the files that frameworks, platforms and tools load by their place or their name.

A pattern is a regular expression. It must match a module's whole path without its extension, counted from a package's
folder, from an application's, or from the `src` folder of either.
"""

from typing import NamedTuple


class Convention(NamedTuple):
    name: str
    packages: str
    """It holds if a manifest lists a package that fits this pattern. An empty one always holds."""
    paths: str
    holds_in_src: bool = True


_NITRO = r"(?:api|routes|middleware|plugins|tasks|modules)/.+"

CONVENTIONS = (
    Convention(
        "Next.js",
        r"next|vinext|blitz",
        r"pages/.+|(?:middleware|proxy|instrumentation(?:-client)?|mdx-components|theme\.config)(?:\.\w+)?"
        r"|app/(?:.+/)?(?:page|layout|template|loading|error|default|route|not-found|forbidden|unauthorized|sitemap"
        r"|robots|manifest|global-[\w-]+|(?:apple-)?icon\d*|(?:opengraph|twitter)-image\d*|head)(?:\.\w+)?",
    ),
    Convention("next-intl", r"next-intl", r"i18n(?:/request)?"),
    Convention("Nextra", r"nextra", r"(?:.+/)?_meta(?:\.\w+)?"),
    Convention(
        "Nuxt",
        r"nuxt[3]?|nuxt-edge|@nuxt/kit|docus",
        r"(?:app/)?(?:app|error|router\.options|(?:pages|layouts|middleware|plugins)/.+)|store/.+|app/.*router\..+"
        r"|modules/(?:[^/]+|[^/]+/index)|(?:.+/)?runtime/.+|module|i18n/.+|(?:locales|lang)/.+"
        r"|(?:app/)?components/(?:(?:.+/)?(?:global|content|islands|OgImage|og-image)/.+|.+\.(?:global|island))"
        r"|server/(?!utils/).+",
    ),
    Convention("Nitro", r"nitro(?:pack)?|@analogjs/platform|vinxi", rf"(?:server/)?{_NITRO}|server"),
    Convention(
        "SvelteKit",
        r"@sveltejs/kit",
        r"(?:.+/)?\+[^/]+|hooks(?:\.\w+)?(?:/index)?|params(?:/.+)?|service-worker(?:/index)?|instrumentation\.server"
        r"|.+\.remote|env",
    ),
    Convention(
        "Astro",
        r"astro",
        r"pages/(?!_)(?!.*/_).+|(?:middleware|actions)(?:/index)?|content/config|(?:content|live)\.config|fetch",
    ),
    Convention(
        "Remix or React Router",
        r"@remix-run/dev|@react-router/dev|@shopify/hydrogen",
        r"(?:app/)?(?:root|routes|entry\.\w+|routes/.+)|server",
    ),
    Convention(
        "its router",
        r"@tanstack/(?:router-(?:plugin|cli|vite-plugin)|(?:\w+-)?start)|@solidjs/start|solid-start|sapper"
        r"|@builder\.io/qwik-city|@qwik\.dev/router|@(?:sveltech|roxi)/routify|@generouted/.+|waku|@analogjs/router",
        r"(?:app/)?(?:(?:routes|pages)/.+|router|root|client|server|ssr|start|app|middleware|entry[.-].+)",
    ),
    Convention(
        "a Vite plugin",
        r"vite-plugin-(?:pages|vue-layouts.*|vue-meta-layouts)|unplugin-vue-router|@uni-helper/.+|vue-auto-routing",
        r"(?:pages|layouts|views)/.+",
    ),
    Convention("Vike", r"vike|vite-plugin-ssr", r"(?:.+/)?(?:\+[^/]+|[^/]+\.page(?:\.\w+)?)"),
    Convention("a mock server", r"vite-plugin-(?:mock.*|fake-server)", r"mock/.+|.+\.(?:mock|fake)"),
    Convention("vite-plugin-pwa", r"vite-plugin-pwa|@vite-pwa/.+|@?serwist.*", r"(?:.+/)?(?:sw|service-worker)"),
    Convention("Gatsby", r"gatsby", r"gatsby-\w+|(?:pages|api|templates|plugins|@[\w-]+|gatsby-[\w-]+)/.+|html"),
    Convention("Docusaurus", r"@docusaurus/core", r"(?:pages|theme|plugins)/.+|sidebars.*"),
    Convention("Expo Router", r"expo-router", r"app/.+"),
    Convention("React Native", r"expo|react-native", r"(?:App|index)(?:\.\w+)?"),
    Convention("Create React App", r"react-scripts|@craco/craco", r"index|service-worker|setupProxy|config-overrides"),
    Convention("its bundler", r"@vue/cli-service|webpack|@rsbuild/core|@rspack/.+|preact-cli|tsdown", r"main|index"),
    Convention("Angular", r"@angular/core|@nestjs/core", r"main(?:\.server)?|polyfills|environments/.+|server"),
    Convention("Quasar", r"@quasar/app.*", r"App|boot/.+|(?:router|stores?)/index|src-\w+/.+"),
    Convention("WXT", r"wxt", r"(?:entrypoints|modules|components|composables|hooks|utils)/.+"),
    Convention("Plasmo", r"plasmo", r"(?:popup|options|newtab|sidepanel|devtools|background|contents?|tabs)(?:/.+)?"),
    Convention("electron-vite", r"electron-vite", r"(?:main|preload)/(?:index|main|preload)"),
    Convention("Inertia", r"@inertiajs/.+", r"(?:.+/)?[pP]ages/.+"),
    Convention("Stimulus", r"@hotwired/stimulus|stimulus", r".+[_-]controller"),
    Convention("oclif", r"@oclif/.+", r"(?:commands|hooks)/.+"),
    Convention("Convex", r"convex", r"convex/.+"),
    Convention("Trigger.dev", r"@trigger\.dev/.+", r"trigger/.+"),
    Convention("Eleventy", r"@11ty/eleventy", r"(?:.+/)?(?:_data|_includes)/.+|.+\.11ty(?:data)?"),
    Convention("Hexo or Hardhat", r"hexo|hardhat", r"(?:themes|deploy|ignition|tasks)/.+"),
    Convention("Sequelize", r"sequelize(?:-cli)?", r"(?:.+/)?(?:models|config)/.+"),
    Convention("node-config", r"config", r"config/.+"),
    Convention("a serverless platform", "", r"(?:api|netlify|supabase|functions|lambdas?)/.+|middleware", False),
    Convention("a migration tool", "", r"(?:.+/)?(?:migrations?|seeds?|seeders)/.+|(?:prisma|db|database)/seed"),
    Convention("a tool", "", r"(?:.+/)?\.[^/]+(?:/.+)?|(?i:gulpfile|gruntfile|plopfile|knexfile|dangerfile)\b.*"),
    Convention("a tool", "", r"(?:.+/)?[^/]+[.-](?:conf|config)(?:\.[\w-]+)?|webpack\.[^/]+|turbo/generators/.+"),
    Convention("a web server", "", r"(?:.+/)?(?:public|static|wwwroot|www)/.+|(?:.+/)?assets/(?:javascripts|js)/.+"),
    Convention("a server's bundler", "", r"(?:.+/)?(?:packs|entrypoints)/.+|app/javascript/[^/]+"),
)

FOR_TESTS = (
    r"(?:^|/)(?:__mocks__|cypress|e2e|playwright|\.storybook|specs?|step_definitions|bench|benchmarks?)/"
    r"|[.-](?:cy|e2e|spec|test(?:-d)?)\.\w+$|(?:^|/)(?:setupTests|test-?[sS]etup|(?:jest|vitest)[.-][\w.-]*setup)\.\w+$"
)
"""The files that a test runner loads, besides those with the role of a test. It is searched for in the whole path."""

UNKNOWN_FRAMEWORKS = {
    "ember-source": "Ember", "meteor-node-stubs": "Meteor", "@strapi/strapi": "Strapi", "strapi": "Strapi",
    "sails": "Sails", "@adonisjs/core": "AdonisJS", "egg": "Egg", "@redwoodjs/core": "Redwood", "umi": "Umi",
    "@redwoodjs/web": "Redwood", "@redwoodjs/api": "Redwood", "@umijs/max": "Umi", "@medusajs/medusa": "Medusa",
    "@tarojs/taro": "Taro", "@dcloudio/uni-app": "uni-app", "@stencil/core": "Stencil", "moleculer": "Moleculer",
    "@nativescript/core": "NativeScript", "aurelia-framework": "Aurelia", "@loopback/boot": "LoopBack",
    "@sapphire/framework": "Sapphire", "@raycast/api": "Raycast", "@slidev/cli": "Slidev", "gridsome": "Gridsome",
    "honox": "HonoX", "@modern-js/app-tools": "Modern.js", "@google/clasp": "Apps Script", "requirejs": "RequireJS",
}  # fmt: skip
"""These load most of an application by conventions that we do not follow."""

FOLDER_LOADERS = (
    "@fastify/autoload", "fastify-autoload", "require-all", "require-dir", "require-directory", "consign", "auto-load",
    "express-load", "express-file-routing", "awilix", "import-modules", "requireindex", "bulk-require", "include-all",
)  # fmt: skip
"""These packages load every module of a folder."""
