"""Lists the formats of providers' API tokens.

A token is found only if it holds a run of twenty letters, digits, underscores or hyphens, and if its pattern matches
within its first thousand characters.
"""

_ALNUM = "[A-Za-z0-9]"
_HEX = "[0-9a-fA-F]"
_BASE64 = "[A-Za-z0-9+/]"
_UUID = f"{_HEX}{{8}}(?:-{_HEX}{{4}}){{3}}-{_HEX}{{12}}"
_START = r"(?:(?<![A-Za-z0-9])|(?<=\\[nrt])|(?<=%[0-9A-F]{2})|(?<=\dm))"
_JWT_HEADER = rf"{_ALNUM}{{10,}}+(?:[_-][\w-]{{0,400}}+)?=?=?"
_END = f"(?!{_ALNUM})"


def _alnum(least: int) -> str:
    return f"{_ALNUM}{{{least},}}"


def _hex(least: int) -> str:
    return f"{_HEX}{{{least},}}"


def _urlsafe(least: int) -> str:
    return rf"[\w-]{{{least},}}=?=?"


def _base64(least: int) -> str:
    return f"{_BASE64}{{{least},}}=?=?"


DISTINCT_PREFIXES = (
    ("AKIA ASIA ABIA ACCA", f"[A-Z0-9]{{16}}{_END}"),  # AWS access keys
    ("A3T", f"[A-Z0-9]{{17}}{_END}"),
    ("amzn.mws.", _UUID),
    ("ABSKQmVkcm9ja0FQSUtleS bedrock-api-key-", _base64(28)),
    ("ghp_ gho_ ghu_ ghs_ ghr_", rf"{_alnum(20)}|\d{{1,12}}_eyJ[\w.-]{{30,}}"),  # GitHub
    ("github_pat_", rf"{_ALNUM}{{20}}\w*"),
    (
        "glpat- gldt- glrt- glrtr- glptt- glcbt- glft- glffct- glimt- glagent- gloas- glsoat- glwt- GR1348941",
        r"[\w-]{20,}(?:\.[0-9a-z]{2}\.?[0-9a-z]{7,9})?",
    ),  # GitLab
    ("xoxa- xoxb- xoxc- xoxe- xoxo- xoxp- xoxr- xoxs- xoxe.xoxb- xoxe.xoxp- xapp-", r"\d[A-Za-z0-9-]{14,}"),  # Slack
    ("sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_", _alnum(12)),  # Stripe and Clerk
    ("whsec_", _base64(24)),
    ("AIza", _urlsafe(30)),  # Google
    ("GOCSPX-", _urlsafe(24)),
    ("ya29.", r"(?:[a-z]\.)?[\w-]{20,}(?:\.[\w-]{10,})*"),
    ("sk-ant-", rf"[a-z]{{3,5}}\d\d-{_urlsafe(16)}"),  # Anthropic
    ("sk-proj- sk-svcacct- sk-admin- sk-None-", _urlsafe(40)),  # OpenAI
    ("sk-", _alnum(32)),  # OpenAI, DeepSeek and others
    ("sk-or-v1-", _hex(32)),  # OpenRouter
    ("npm_", f"{_ALNUM}{{36}}{_END}"),
    ("pypi-Ag", _urlsafe(30)),
    ("rubygems_", _hex(48)),
    ("CLOJARS_", "[a-z0-9]{60}"),
    ("hf_ api_org_", f"{_ALNUM}{{34,40}}{_END}"),  # Hugging Face
    ("SG.", r"[\w-]{20,24}\.[\w-]{30,}"),  # SendGrid
    ("SK", f"{_HEX}{{32}}{_END}"),  # Twilio
    ("AC", f"[0-9a-f]{{32}}{_END}"),
    ("key-", f"[0-9a-f]{{32}}{_END}"),  # Mailgun
    ("xkeysib- xsmtpsib-", rf"{_HEX}{{64}}-\w{{16}}"),  # Brevo
    ("shpat_ shpca_ shppa_ shpss_", _hex(32)),  # Shopify
    ("shippo_live_ shippo_test_", _hex(40)),
    ("sq0atp- sq0csp- sq0atb- sq0csb-", _urlsafe(22)),  # Square
    ("access_token$production$ access_token$sandbox$", rf"[a-z0-9]{{16}}\${_hex(32)}"),  # Braintree
    ("access-sandbox- access-development- access-production-", _UUID),  # Plaid
    ("FLWSECK- FLWSECK_TEST-", r"[a-h0-9]{12,32}(?:-X)?"),  # Flutterwave
    ("dop_v1_ doo_v1_ dor_v1_", _hex(64)),  # DigitalOcean
    ("dckr_pat_ dckr_oat_", _urlsafe(24)),  # Docker
    ("dapi", rf"[0-9a-f]{{32}}(?:-\d)?{_END}"),  # Databricks
    ("dp.pt. dp.ct. dp.sa. dp.st. dp.scim. dp.audit.", rf"(?:[\w-]{{2,35}}\.)?{_alnum(40)}"),  # Doppler
    ("dt0c01. dt0s01.", rf"{_ALNUM}{{24}}\.{_alnum(64)}"),  # Dynatrace
    ("glsa_", rf"{_ALNUM}{{32}}_{_hex(8)}"),  # Grafana
    ("glc_ eyJrIjoi", _base64(32)),
    ("NRAK- NRII- NRIQ- NRAA- NRRA-", _urlsafe(25)),  # New Relic
    ("sntrys_eyJ", r"[\w+/=]{40,}"),  # Sentry
    ("sntryu_ sntrya_", _hex(64)),
    # SonarQube, Sourcegraph, Supabase, Buildkite, Pulumi and ReadMe
    ("sqp_ squ_ sqa_ sgp_ sgp_local_ sbp_ sbp_v0_ bkua_ pul- rdme_", r"(?:[0-9a-f]{16}_)?[0-9a-f]{40,}"),
    ("SWMTKN-1- SWMKEY-1-", r"[\w+/-]{40,}"),  # Docker Swarm
    ("AAAAAAAAAAAAAAAAAAAAA", r"(?=\w{0,60}%[23])[\w%]{60,}"),  # X
    ("lin_api_ lin_oauth_", _alnum(40)),  # Linear
    ("ntn_", rf"\d{{11}}{_alnum(35)}"),  # Notion
    ("PMAK-", f"{_HEX}{{24}}-{_hex(34)}"),  # Postman
    ("ATATT3 ATCTT3", r"[\w=-]{60,}"),  # Atlassian
    ("AGE-SECRET-KEY-1", "[A-Z0-9]{58}"),
    ("ops_eyJ", _urlsafe(100)),  # 1Password
    ("A3-", r"[A-Z0-9]{6}-[A-Z0-9]{6}-?[A-Z0-9]{5}(?:-[A-Z0-9]{5}){3}"),
    ("pscale_tkn_ pscale_pw_ pscale_oauth_", r"[\w=.-]{32,}"),  # PlanetScale
    ("pat-na1- pat-na2- pat-eu1-", _UUID),  # HubSpot
    ("pat", rf"{_ALNUM}{{14}}\.[0-9a-f]{{64}}"),  # Airtable
    ("lsv2_pt_ lsv2_sk_", f"{_HEX}{{32}}_{_hex(10)}"),  # LangSmith
    ("sk-lf-", _UUID),  # Langfuse
    ("AKCp", _alnum(60)),  # Artifactory
    ("cmVmdGtu", _alnum(50)),
    ("sk.eyJ tk.eyJ", r"[\w-]{20,400}\.[\w-]{20,}"),  # Mapbox
    # JSON Web Tokens: with JSON claims and perhaps cut short, then in any other form, then with a very long header
    ("eyJ", rf"{_JWT_HEADER}\.eyJ[\w-]{{4,}}=?=?(?:\.[\w-]+=?=?)?"),
    ("eyJ", rf"{_JWT_HEADER}\.[\w-]*+(?:\.[\w-]{{16,}}){{1,3}}"),
    ("eyJhbGci", r"[\w-]{300,}(?:\.[\w-]*){0,3}(?:\.[\w-]+)?"),
    ("b3BlbnNzaC1rZXktdjE", _base64(20)),  # An OpenSSH private key without its BEGIN line
    ("MII", rf"{_BASE64}{{3}}(?:IBAAK|IBADANBgkqhkiG9w0BAQEFAAS){_base64(20)}"),  # RSA private keys, likewise
    ("MC4CAQAwBQYDK2V MHcCAQEEI MIGHAgEAMBMGByqGSM49 MIGTAgEAMBMGByqGSM49", _base64(30)),  # Elliptic curves
    # A BEGIN line of a private key in base64, as Kubernetes secrets and kubeconfig files hold it.
    ("LS0tLS1CRUdJTiB", f"(?:QUklWQVRF|[SE]U0EgUFJJVkFU|FQyBQUklWQVRF|PUEVOU1NIIFBS|FTkNSWVBURUQg){_base64(40)}"),
)  # fmt: skip
"""Prefixes, and the pattern of what follows them. A match is masked even if it is the provider's own example."""

WEAK_PREFIXES = (
    ("sk-", _urlsafe(20)),
    ("sk_", _alnum(32)),  # ElevenLabs and others
    ("gsk_ xai- pplx- r8_ tvly- tvly-dev- tvly-prod- csk-", _alnum(30)),  # Groq, xAI, Perplexity, Replicate, Tavily
    ("nvapi- pcsk_ tgp_v1_ wandb_v1_", _urlsafe(40)),  # NVIDIA, Pinecone, Together, Weights & Biases
    ("hf_ npm_", _alnum(30)),
    ("hvs. hvb. hvr.", _urlsafe(24)),  # Vault
    ("secret_", f"{_ALNUM}{{43}}{_END}"),  # Notion
    ("sb_secret_", _urlsafe(22)),  # Supabase
    ("re_", f"{_ALNUM}{{8}}_{_ALNUM}{{24}}{_END}"),  # Resend
    ("1//0", _urlsafe(40)),  # Google's refresh tokens
    ("AAAA", r"[\w-]{7}:APA91b[\w-]{100,}"),  # Firebase Cloud Messaging
    ("EAA", rf"[A-Z]{_ALNUM}{{90,400}}(?![\w+/=-])"),  # Facebook
    ("EAAA", r"[\w-]{60}(?![\w+/=-])"),  # Square
    ("LTAI", f"{_ALNUM}{{12,20}}{_END}"),  # Alibaba Cloud
    ("AKID", f"{_ALNUM}{{32}}{_END}"),  # Tencent Cloud
    ("AQVN", r"[\w-]{35,38}(?![\w+/=-])"),  # Yandex Cloud
    ("HRKU-", _urlsafe(36)),  # Heroku
    ("oy2", f"[a-z0-9]{{43}}{_END}"),  # NuGet
    ("cio", f"{_ALNUM}{{32}}(?![\\w+/=-])"),  # crates.io
    # Netlify, Render, Prefect, PostHog, Xata, Neon, Vercel and Cloudflare
    ("nfp_ nfc_ nfo_ rnd_ pnu_ pnb_ phx_ phs_ pha_ phr_ xau_ napi_ vcp_ vck_ cfat_ cfut_ cfk_", _alnum(26)),
    # Figma, Contentful, CircleCI, Typeform, Fly.io, Frame.io, Duffel, ReadMe, Adobe and OpenShift
    ("figd_ CFPAT- CCIPAT_ tfp_ fo1_ fio-u- duffel_test_ duffel_live_ rdme_ p8e- sha256~", _urlsafe(32)),
    ("akab- dnkey- llx- PMAT-", _urlsafe(26)),  # Akamai, Defined Networking, LlamaCloud and Postman
    ("odt_", r"\w{32,}"),  # Dependency-Track
    ("live_", rf"\d{{8,12}}_{_alnum(30)}"),  # Twitch
    ("ABSK", _base64(100)),  # Amazon Bedrock
    ("IGQV IGAA", _urlsafe(100)),  # Instagram
    ("SUA SAA SOA", f"[A-Z2-7]{{55}}{_END}"),  # NATS
    ("ntn_", _alnum(40)),
    ("fm1r_ fm1a_ fm2_", _base64(80)),  # Fly.io
    ("tskey-", _urlsafe(20)),  # Tailscale
    ("sl.", r"(?:u\.)?[\w-]{130,}"),  # Dropbox
    ("xoxd-", r"[\w%/+=-]{40,}"),  # Slack's cookies
    ("ATBB BBDC-", _urlsafe(28)),  # Bitbucket
    ("EZAK EZTK", f"{_ALNUM}{{54}}{_END}"),  # EasyPost
    ("AVNS_ npg_", _urlsafe(15)),  # Aiven and Neon
    ("4b1d", f"{_ALNUM}{{38}}{_END}(?<![0-9a-f]{{38}})"),  # ClickHouse
    ("django-insecure-", r"[^\s\0\"'\\]{40,}"),
)
"""Prefixes that also start ordinary names. What follows them must be random."""

UNPREFIXED = {
    ":": [(rf"(?:(?<!%){_START}|(?<=bot))[1-9]\d{{7,9}}:$", r"(?a)A[\w-]{33,34}(?![\w-])")],  # Telegram
    "|": [(r"(?<!\d)\d{15,16}\|$", r"(?a)[\w-]{27,40}(?![\w-])")],  # Facebook
    "!": [(r"00D[A-Za-z0-9]{12,15}!$", r"(?a)[\w.]{80,}")],  # Salesforce
    "~": [(r"[\w.~-]{3}\dQ~$", r"(?a)[\w.~-]{31,34}")],  # Microsoft Entra
    ".": [
        (rf"{_START}[MNO][\w-]{{22,27}}\.[\w-]{{6}}\.$", r"(?a)[\w-]{27,}"),  # Discord
        (r"(?<![\w-])[A-Za-z0-9]{14}\.atlasv1\.$", r"(?a)[\w=-]{60,}"),  # Terraform Cloud
    ],
}
"""Tokens without a fixed prefix, keyed by the character before their last word.

Each entry has a pattern for the text before that word, and a pattern for the word itself.
"""

SUFFIXED = (
    rf"(?a)\w{{0,3}}?{_START}("
    r"[0-9a-f]{32}-us\d\d?"  # Mailchimp
    r"|[0-9a-f]{32}-[0-9a-f]{8}-[0-9a-f]{8}"  # Mailgun
    r"|[0-9a-zA-F]{36}NRAL"  # New Relic
    r"|[A-Za-z0-9]{52}JQQJ9[9DH][A-Za-z0-9]{26,30}=?=?"  # Azure
    r")(?![\w-])"
)
"""Tokens of 35 characters or more that are known by their middle or their end."""

WEBHOOKS = "(?a)" + "|".join(
    (
        r"hooks\.slack(?:-gov)?\.com/(?:services|workflows|triggers)/([A-Z0-9]{5,20}/[\w/+]{16,})",
        r"(?:\w{1,10}\.)?discord(?:app)?\.com/api(?:/v\d+)?/webhooks/\d{1,24}/([\w-]{20,})",
        r"[\w.-]{1,80}\.office(?:365)?\.com/webhook(?:b2)?/[\w@-]{1,80}/IncomingWebhook/(\w{32}[\w/-]*)",
        r"hooks\.zapier\.com/hooks/catch/\d{1,12}/(\w{5,})",
        r"open\.(?:feishu\.cn|larksuite\.com)/open-apis/bot/v2/hook/([0-9a-f-]{36})",
        r"api\.(?:vercel\.com/v1/integrations/deploy/prj_\w{1,40}|netlify\.com/build_hooks)/(\w{10,})",
    )
)
"""URLs, from the host on, whose path holds a secret. Each has one group, for that secret."""
