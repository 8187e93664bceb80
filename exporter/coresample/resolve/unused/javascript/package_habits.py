"""Lists the ways in which npm packages are used without their names being written."""

COMMANDS = {
    "typescript": "tsc", "npm-run-all": "run-s run-p", "npm-run-all2": "run-s run-p npm-run-all",
    "@changesets/cli": "changeset", "@angular/cli": "ng", "@nestjs/cli": "nest", "@vue/cli-service": "vue-cli-service",
    "concurrently": "conc", "commitizen": "cz git-cz", "npm-check-updates": "ncu", "dependency-cruiser": "depcruise",
    "@typescript/native-preview": "tsgo", "@arethetypeswrong/cli": "attw", "start-server-and-test": "start-test",
    "@graphql-codegen/cli": "graphql-codegen gql-gen", "@lhci/cli": "lhci", "vercel": "vc", "netlify-cli": "ntl",
    "serverless": "sls", "storybook": "sb", "ts-node-dev": "tsnd", "@antfu/ni": "ni nr nlx", "react-email": "email",
    "@sveltejs/package": "svelte-package", "@nuxt/module-builder": "nuxt-module-build", "@nuxt/cli": "nuxi nuxt",
}  # fmt: skip
"""The commands that cannot be guessed from a package's name."""

PLUGIN_NAME = (
    r"(?:(@[\w.-]+)/)?(?:eslint|stylelint|babel|prettier|postcss|remark|rehype|karma|jest|commitlint|markdownlint|cz)"
    r"-(?:(?:plugin|config|preset|environment|import-resolver|formatter|runner|watch|transform)(?:-|$))?(.*)"
    r"|(?:@(?:babel|commitlint)/(?:plugin|preset|config)-)(.+)"
)
"""A plugin that a config may name by the rest of its name, or by its scope."""

FOUND_BY_TOOLS = (
    r"@types/.+|typescript|tslib|core-js.*|regenerator-runtime|@babel/(?:core|runtime.*)|babel-(?:core|runtime|jest)"
    r"|@swc/.+|@iconify(?:-json)?/.+|@parcel/.+|@capacitor(?:-community)?/.+|@tauri-apps/cli|.*cordova.*|.+-loader"
    r"|(?:@[\w.-]+/)?(?:react-native|expo)(?:-.+)?|@(?:react-native|expo).*|.+-react-native|@?(?:vue/|vue-)cli-plugin-.+"
    r"|(?:grunt|gulp|karma|hexo|metro)(?:-.+)?|@angular(?:-devkit)?/.+|@(?:nx|nrwl|semantic-release|wdio|remix-run)/.+"
    r"|@(?:vitest|storybook|graphql-codegen|size-limit|react-router|rollup/rollup|esbuild|img|next/swc).*"
    r"|.*-(?:linux|darwin|win32)-.*|bufferutil|utf-8-validate|encoding|fsevents|caniuse-lite|browserslist|postcss"
    r"|(?:import|require)-in-the-middle|baseline-browser-mapping|postinstall-postinstall|pre-commit|n?pm|yarn|pnpm"
    r"|node-(?:gyp.*|addon-api)|nan|@quasar/.+|webpack-(?:cli|dev-server)|babel-plugin-(?:macros|react-compiler)"
)
"""A compiler, a bundler or a platform uses these because they are installed."""

COMPANIONS = {
    r"react|react-dom|react-is": r"next|react.*|gatsby|@.+/.*react.*|recharts|styled-components|@docusaurus/core",
    r"vue|vue-router|vue-template-compiler|@vue/compiler-sfc|vue-tsc": r"nuxt|vue|vitepress",
    r"svelte|vite": r"@sveltejs/.+|vitest|astro|@vitejs/.+",
    r"@vueuse/.+": r"@vueuse/nuxt|unplugin-auto-import",
    r"pinia|vue-i18n": r"@pinia/nuxt|@nuxtjs/i18n",
    r"@emotion/.+": r"@(?:mui|chakra-ui|mantine|emotion)/.+",
    r"framer-motion": r"@(?:chakra-ui|nextui-org|heroui)/.+",
    r"sharp|critters|beasties": r"next|astro|gatsby|@nuxt/image",
    r"@mdx-js/.+|clsx|prism-react-renderer|@docusaurus/.+": r"@next/mdx|@docusaurus/core",
    r"pg(?:-.+)?|mysql2?|mariadb|(?:better-)?sqlite3|tedious|mssql|oracledb|postgres|mongodb|@libsql/client": (
        r"sequelize|typeorm|knex|drizzle-(?:orm|kit)|@nuxt/content|db-migrate|connect-.+"
    ),
    r"prisma|@prisma/client": r"prisma|@prisma/.+",
    r"reflect-metadata|rxjs|zone\.js|class-(?:validator|transformer)|@nestjs/.+|swagger-ui-express": (
        r"@nestjs/core|@angular/core|typeorm"
    ),
    r"graphql": r".*(?:graphql|apollo|urql|relay).*",
    r"ejs|pug|jade|hbs|handlebars|nunjucks": r"express|koa.*|fastify|vue|nuxt",
    r"jsdom|happy-dom|@testing-library/dom|c8|react-test-renderer|canvas": r"vitest|jest|@testing-library/.+",
    r"ts-node|jiti|tsx|esbuild|terser|lightningcss": r"jest|eslint|webpack|vite|typeorm|knex",
    r"eslint.*|@typescript-eslint/.+|@.+/eslint-.+": (
        r"(?:@.+/)?eslint-config(?!-prettier).*|react-scripts|@nuxt/eslint"
    ),
    r"prettier": r"eslint-plugin-prettier|pretty-quick|@changesets/cli",
    r"tailwindcss|autoprefixer": r"@tailwindcss/.+|@nuxtjs/tailwindcss|@astrojs/tailwind|@nuxt/ui|react-scripts",
    r"@astrojs/check": r"astro",
    r"workbox-(?:window|build)": r"vite-plugin-pwa|@vite-pwa/.+",
    r"@popperjs/core|popper\.js|jquery": r"bootstrap|react-popper",
    r"isbot": r"@remix-run/dev|@react-router/dev",
    r"electron": r"electron-.+|@electron.+",
    r"nodemailer": r"next-auth|@auth/.+",
}
"""The packages on the left are needed by any package on the right, which does not always say so."""

BY_FILE_ENDING = {
    r"sass|sass-embedded|node-sass": ("scss", "sass"),
    r"less": ("less",),
    r"stylus": ("styl", "stylus"),
    r"coffeescript": ("coffee",),
    r"patch-package": ("patch",),
}
"""The compilers that are used if a file, or a block of a component, is in their language."""
