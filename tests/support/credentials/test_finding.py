"""Each case marks the expected spans «like this». Values are generated, so that this file holds no token's shape."""

import base64
import random
import re
import string
import subprocess
import sys
from itertools import pairwise

import pytest

from coresample.support.credentials import find_credentials

ALNUM = string.ascii_letters + string.digits


def generated(length: int, alphabet: str = ALNUM, seed: int = 0) -> str:
    return "".join(random.Random(f"{length} {seed}").choices(alphabet, k=length))


def hexadecimal(length: int) -> str:
    return generated(length, "0123456789abcdef")


def encoded(text: str) -> str:
    return base64.b64encode(text.encode()).decode()


def check(marked: str) -> None:
    text = shown = marked.replace("«", "").replace("»", "")
    for start, end in reversed(find_credentials(text)):
        shown = f"{shown[:start]}«{shown[start:end]}»{shown[end:]}"
    assert shown == marked
    for marker in ("[masked]", "[masked 12]"):
        assert find_credentials(re.sub("«.*?»", marker, marked)) == []


VALUE = generated(32)
UUID = "-".join(map(hexadecimal, (8, 4, 4, 4, 12)))
JWT = ".".join([encoded('{"alg":"HS256"}'), encoded('{"sub":"1234567890"}').rstrip("="), generated(43)])
BEGIN, END = (f"-----{word} RSA PRIVATE KEY-----" for word in ("BEGIN", "END"))
BODY = [*(generated(64, ALNUM + "+/", seed) for seed in range(3)), "Ab3d"]
LINES = [f"«{line}»" for line in BODY]
KEY = [BEGIN, *LINES, END]

TOKENS = {
    "AWS's example": "AKIA" + "IOSFODNN7EXAMPLE",
    "AWS session": "ASIA" + generated(16, string.ascii_uppercase),
    "GitHub": "ghp_" + generated(36),
    "GitHub, not random": "ghp_" + "a" * 36,
    "GitHub, fine-grained": f"github_pat_{generated(22)}_{generated(59)}",
    "GitLab": "glpat-" + generated(20),
    "Slack": f"xoxb-{'1' * 12}-{'2' * 13}-{generated(24)}",
    "Stripe": "sk_live_" + generated(24),
    "Google": "AIza" + generated(35),
    "Google OAuth": "ya29." + generated(80),
    "OpenAI": "sk-" + generated(48),
    "OpenAI project": "sk-proj-" + generated(120, ALNUM + "_-"),
    "Anthropic": f"sk-ant-api03-{generated(93)}AA",
    "npm": "npm_" + generated(36),
    "PyPI": "pypi-" + "AgEIcHlwaS5vcmc" + generated(70),
    "Hugging Face": "hf_" + generated(34, string.ascii_letters),
    "SendGrid": f"SG.{generated(22)}.{generated(43)}",
    "Twilio": "SK" + hexadecimal(32),
    "Entra": f"abc8Q~{generated(34)}",
    "Discord": f"M{generated(23)}.{generated(6)}.{generated(27)}",
    "Telegram": f"123456789:AA{generated(33)}",
    "Mailchimp": hexadecimal(32) + "-us12",
    "Doppler": "dp.st.dev." + generated(43),
    "Vault": "hvs." + generated(90),
    "JWT": JWT,
    "a long JWT": JWT.replace(".eyJ", ".eyJ" + generated(3000)),
    "a private key in base64": encoded("\n".join([BEGIN, *BODY, END])),
}
PLACES = ["@", 'f("@")', "See @ now.", "é = '@'", r'"one\n@\ntwo"', "a\0@\0b", "?q=a%20@&b", "\x1b[93m@\x1b[0m"]


@pytest.mark.parametrize("provider", TOKENS)
def test_a_token_is_found_by_its_shape_alone(provider: str) -> None:
    for place in PLACES:
        check(place.replace("@", f"«{TOKENS[provider]}»"))


KEYS = {
    "plain": "\n".join(KEY),
    "CRLF": "\r\n".join(KEY),
    "escaped": '{"private_key": "' + r"\n".join(KEY) + r'\n", "client_email": "a@example.com"}',
    "escaped twice": r"\\n".join(KEY),
    "with spaces": " ".join(KEY),
    "without separators": f"{BEGIN}«{''.join(BODY)}»{END}",
    "concatenated": " +\n".join(rf'    "{line}\n"' for line in KEY) + ";\nreturn parse(pem);",
    "bytes": "\n".join(rf'b"{line}\n"' for line in KEY),
    "a list": ",\n".join(f"'{line}'" for line in KEY),
    "appended": "\n".join(f'builder.append("{line}");' for line in KEY),
    "echoed": "\n".join(f'echo "{line}" >> id_rsa' for line in KEY),
    "# comment": "\n".join(f"# {line}" for line in KEY),
    "// comment": "\n".join(f"// {line}" for line in KEY),
    "* comment": "\n".join(f" * {line}" for line in KEY),
    "XML": "&#10;".join(KEY),
    "YAML": "tls:\n  pem: |\n" + "".join(f"    {line}\n" for line in KEY) + "  port: 443\n",
    "no END": "\n".join(KEY[:-1]) + "\n\nThe rest of the file stays.\n",
    "cut short": f'pem = "{BEGIN}\\n«{BODY[0][:30]}»…',
    "not random": f"{BEGIN}\n«{'A' * 64}»\n«{'B' * 64}»\n{END}",
    "short": f"{BEGIN}\n«abc»\n«def»\n{END}",
    "encrypted": "\n".join([BEGIN, "Proc-Type: 4,ENCRYPTED", f"DEK-Info: AES-128-CBC,{hexadecimal(32)}", "", *KEY[1:]]),
    "OpenSSH": "\n".join(KEY).replace("RSA P", "OPENSSH P"),
    "PKCS 8": "\n".join(KEY).replace("RSA P", "P"),
    "PGP": "\n".join([BEGIN, "Version: GnuPG v2", "", *LINES, "«=x1Yz»", END]).replace(
        "RSA PRIVATE KEY", "PGP PRIVATE KEY BLOCK"
    ),
    "PuTTY": "\n".join(["Public-Lines: 1", BODY[0], "Private-Lines: 4", *LINES, f"Private-MAC: {hexadecimal(40)}"]),
    "JSON Web Key": f'{{"d": "«{generated(43)}»", "kty": "EC", "x": "{generated(43, seed=1)}"}}',
    ".NET": f"<RSAKeyValue><Modulus>{BODY[0]}</Modulus><D>«{BODY[1]}»</D></RSAKeyValue>",
    "beside a certificate": "\n".join([*KEY, "-----BEGIN CERTIFICATE-----", *BODY, "-----END CERTIFICATE-----"]),
}


@pytest.mark.parametrize("form", KEYS)
def test_each_line_of_a_private_key_is_found(form: str) -> None:
    check(KEYS[form])


CONNECTIONS = [
    f'url = "https://user:«{VALUE}/x»@host"',
    f"mysql -uroot -p«{VALUE}» app",
    "mysqldump -u root -p'«hunter2»' app > app.sql",
    f"docker login -u ann \\\n  -p «{VALUE}» registry.example.com",
    "sshpass -p «hunter2» ssh -p 2222 host",
    'pg.connect("postgres://admin:«CANARY_pw»@db/prod", (err) => {})',
    "postgres://postgres:«password»@localhost/app",
    "redis://:«hunter2»@cache:6379/0",
    "mongodb+srv://app:«p@ss:w0rd»@cluster.example.com/db?retryWrites=true",
    "amqp://app:«ab/cd+ef»@queue.example.com:5672/",
    "mysql://${USER}:«pässwörd»@${HOST}/db",
    "smtp://me@example.com:«hunter2»@mail.example.com",
    r'"https:\/\/me:«hunter2»@example.com\/"',
    '["ftp://a:«one»@x.example","ftp://b:«two»@y.example"]',
    "['ftp://a:«one»@x.example','ftp://b:«two»@y.example']",
    "git+https://«$V»@example.com/a.git",
    "https://«$V»:x-oauth-basic@example.com/a.git",
    "https://example.com/a?page=2&access_token=«$V»&x=1",
    "https://example.com/blob?sv=2020&sig=«$V%3D»",
    "jdbc:mysql://db/app?user=root&password=«hunter2»&ssl=true",
    "jdbc:sqlserver://db;password=«hunter2»",
    "jdbc:oracle:thin:scott/«tiger»@db:1521:app",
    '"Server=db;User Id=sa;Password=«hunter2»;Encrypt=true"',
    '"Server=db;Uid=sa;Pwd=«two words»;"',
    "AccountName=app;AccountKey=«$V==»;EndpointSuffix=core.windows.net",
    'connect("host=db user=app password=«hunter2» dbname=app")',
    'sql.Open("mysql", "root:«hunter2»@tcp(db:3306)/app")',
    "CREATE USER app IDENTIFIED BY '«hunter2»';",
    "curl -s \\\n  -u admin:«hunter2» https://example.com",
    'curl -H "Authorization: Bearer «$V»"',
    f"Authorization: Basic «{encoded('me:hunter2')}»",
    "https://hooks.slack.com/" + "services/«T0000AAAA/B0000BBBB/$V»",
    "https://discord.com/api/" + "webhooks/123456789012345678/«$V»",
]

ASSIGNMENTS = [
    'const secret = new TextEncoder().encode("@");',
    'std::string secret{"@"};',
    "client-key-data: @",
    "secrets:\n  - @\n  - db_password\n  - '@'\n",
    "secrets:\n  - db_password\n  - @\n",
    "| API secret | `@` |",
    "| **Token** | @ |",
    'secret = "@"',
    "API_KEY=@",
    "export GITHUB_TOKEN='@'",
    "ENV APP_SECRET @",
    "docker run -e DB_PASSWORD=@ app",
    "deploy --token @ --force",
    "//registry.example.com/:_authToken=@",
    "spring.datasource.password=@",
    "  client_secret: @  # production",
    "  password: &shared @",
    "secret_key_base: >-\n  @\n",
    "- name: DB_PASSWORD\n  value: @\n",
    "token: ${TOKEN:-@}",
    '{"apiKey":"@","id":1}',
    r'    "api_key = \"@\"\n",',
    '    "api_key = (\\n",\n    "    \\"@\\"\\n",',
    "<password>@</password>",
    '<add key="ApiKey" value="@"/>',
    '<string name="maps_api_key">@</string>',
    "<key>API_KEY</key>\n<string>@</string>",
    'variable "db_password" {\n  default = "@"\n}',
    'def connect(password: str = "@")',
    'token: Optional[str] = Field(default="@")',
    'connect(user="me", password=b"@")',
    'SECRET = """\n@\n"""',
    'SECRET = (\n    "@"\n    "@"\n)',
    'API_KEYS = ["@", "@"]',
    'def token():\n    return "@"',
    'os.getenv("API_KEY", "@")',
    'secret = os.environ.get("S", "@")',
    'secret = os.getenv("S") or "@"',
    'process.env.TOKEN ?? "@"',
    "const apiKey: string =\n  `@`;",
    'headers["X-Api-Key"] = "@"',
    'headers.set("Authorization", "Token @")',
    'if (token !== "@") {}',
    'if ("@" == request.token) {}',
    '"@".equals(password)',
    'password.equals("@")',
    'client.setApiKey("@");',
    'var signingKey = []byte("@")',
    'var token string = "@"',
    'token := "@"',
    'const SECRET: &\'static str = "@";',
    'let secret = String::from("@");',
    'static const char password[] = "@";',
    '#define API_TOKEN "@"',
    'public string ApiKey { get; set; } = "@";',
    'Secret : constant String := "@";',
    'mapOf("token" to "@")',
    "'secret' => env('APP_SECRET', '@'),",
    "define( 'AUTH_KEY' , '@' );",
    'ENV.fetch("TOKEN") { "@" }',
    'stripe_key = "@"',
    'AZURE_DEVOPS_PAT = "@"',
    'new NetworkCredential("deploy", "@")',
    'requests.get(url, auth=("me", "@"))',
    "**API key**: `@`",
    "machine example.com login me password @",
]


@pytest.mark.parametrize("case", CONNECTIONS)
def test_a_secret_in_an_address_or_a_header_is_found(case: str) -> None:
    check(case.replace("$V", VALUE))


@pytest.mark.parametrize("case", ASSIGNMENTS)
def test_a_random_value_given_to_a_secret_name_is_found(case: str) -> None:
    for value in (VALUE, hexadecimal(40), UUID, generated(42, ALNUM + "+/") + "==", generated(5000)):
        check(case.replace("@", f"«{value}»"))


@pytest.mark.parametrize(
    "case",
    [
        f'aws_secret_access_key = "«{"wJalrXUtnFEMI/K7MDENG/" + "bPxRfiCYEXAMPLEKEY"}»"',
        f'secret = "«production_signing_{generated(20)}»"',
        f'SECRET_KEY = "«{generated(50, "abcdefghijklmnopqrstuvwxyz0123456789!@#$%^&*(-_=+)")}»"',
        "DB_PASSWORD=«k7#Vq(2,xZ!9p;Lw»\n",
        'password = "«Summer2024!»"',
        "mysql --password=«k7#Vq2xZ!9p@Lw» app",
        f'key = "«{VALUE}»"',
        f"AZURE_STORAGE_KEY=«{VALUE}»",
        f"CODECOV_UPLOAD_TOKEN=«{UUID}»",
        f'const apiKey: string = "«{VALUE[:24]}…»',
    ],
)
def test_a_value_is_found_whole(case: str) -> None:
    check(case)


ORDINARY = [
    "mysql -u root -p app",
    'mysql -u root -p"$MYSQL_PASSWORD" --port=3306',
    "mysql --version && mkdir -pv build",
    "docker run --name mysql -p3306:3306 mysql",
    "docker login -u ann -p ${{ secrets.REGISTRY }}",
    "docker login --password-stdin && docker run -p 80:80 app",
    "sshpass -e ssh -p 2222 host",
    "http://localhost:8080/packages/left-pad@latest",
    "secrets:\n  - db_password\n  - source: server_certificate\n",
    "| `token` | `Optional[str]` | The token to send |",
    f"| Cache key | `{VALUE}` |",
    f"flags = token | {VALUE}",
    f"public-key-data: {VALUE}",
    f'commit = "{hexadecimal(40)}"',
    f'id = "{UUID}"',
    f'key: "{UUID}"',
    f'key = "{hexadecimal(32)}"',
    f'cache_key = "{VALUE}"',
    f'public_key = "{VALUE}"',
    f'token_id = "{UUID}"',
    f'password_hash = "{hexadecimal(64)}"',
    f'author = "{VALUE}"',
    f'"js-tokens": "sha512-{generated(86)}=="',
    f'"src/token.js": "{hexadecimal(32)}"',
    f"uses: example/create-token@{hexadecimal(40)}",
    f'token = "0x{hexadecimal(40)}"',
    f'"data:image/png;base64,{generated(300, ALNUM + "+/")}/AIza{generated(60)}"',
    'token = "T_DOUBLE_QUOTED_STRING"',
    'token: "keyword.operator.assignment"',
    'password: "auth.errors.password_too_short"',
    'password = "password123"',
    'secret = "my-test-secret-value"',
    'PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2SHA1PasswordHasher"]',
    'token_url = "https://example.com/oauth2/v4/token"',
    'secret = "/run/secrets/db_password"',
    'token = r"[A-Za-z0-9_]{20,}\\w+"',
    "secret = base64UrlDecode(sha256Hmac(key))",
    "password = settings.DB_PASSWORD",
    "connect(host=host, user=user, password=password1)",
    "connect(host=host,user=user,password=secret)",
    "connect(\n    host=host,\n    password=secret,\n)",
    "token: ${{ secrets.GITHUB_TOKEN }}",
    "API_KEY=your_api_key_here",
    f"API_KEY=\nCOMMIT={hexadecimal(40)}\n",
    f'  integrity sha512-{generated(84)}Pw==\n\n"@esbuild/linux-ppc64@0.19.10":\n',
    'getenv("JWT_AUTH", "HS256,RS256,ES256")',
    "password = &options2.password",
    "RUN APP_SECRET_TOKEN=secret DATABASE_ADAPTER=mysql2 make",
    f'release_key = "{UUID}"',
    f'nextPageToken = "{VALUE}"',
    f'OAUTH2_IDENTITY = "{hexadecimal(64)}"',
    f'GooglePasswordManager = "{UUID}"',
    f"const objectKey = `uploads/${{USER_ID}}/{UUID}`",
    "Ten token potwierdzający wygasł.",
    *(
        f"postgres://admin:{template}@db/prod"
        for template in ("${PASSWORD}", "$PASSWORD", "{password}", "{}", "%s", "%(pw)s", "<password>", "#{pw}", "****")
    ),
    '"postgres://admin:" + password + "@db/prod"',
    "'postgres://admin:'+password+'@db/prod'",
    "Server=db;Password={0};",
    "postgres://USER:PASSWORD@HOST/db",
    "http://localhost:3000/@vite/client",
    "http://localhost:${port}/@fs/a.js",
    "https://example.com:8080?email=a@example.com",
    "ssh://git@example.com:22/a.git",
    "Authorization: Bearer ${token}",
    "Bearer authentication, or Basic authentication",
    "npm_config_user_agent_and_other_settings",
    "sk-fading-circle-with-a-long-class-name",
    f'if text.startswith("{BEGIN}"):\n    return load_pem_private_key_from_text(text)\n',
    f'HEADER="{BEGIN}"\nPRIVATE_KEY_FOOTER="{END}"\n',
    f'pem.replace("{BEGIN}", "").replace("{END}", "")',
    f'"{BEGIN}\\n" + privateKeyContents + "\\n{END}"',
    f'"{BEGIN}\\n"+body+"\\n{END}"',
    f"`{BEGIN}\\n${{body}}\\n{END}`",
    f'"{BEGIN}\\n%s\\n{END}"',
    f"{BEGIN}\n...\n{END}",
    "\n".join(KEY).replace("RSA PRIVATE", "PUBLIC").replace("«", "").replace("»", ""),
    "",
]


@pytest.mark.parametrize("case", ORDINARY, ids=range(len(ORDINARY)))
def test_ordinary_code_stays_readable(case: str) -> None:
    check(case)


def test_texts_joined_by_nul_are_searched_apart() -> None:
    """Cut every case at random places, so that the NULs fall inside names, values, URLs and keys."""
    chooser = random.Random(0)
    cases = [*TOKENS.values(), *KEYS.values(), *CONNECTIONS, *(case.replace("@", VALUE) for case in ASSIGNMENTS)]
    texts = []
    for case in cases * 8:
        whole = re.sub("[«»]", "", case).replace("$V", VALUE)
        cut = chooser.randrange(len(whole))
        texts += [whole[:cut], whole[cut:]]
    expected, offset = [], 0
    for text in texts:
        expected += [(offset + start, offset + end) for start, end in find_credentials(text)]
        offset += len(text) + 1
    column = "\0".join(texts)

    assert find_credentials(column) == expected
    assert len(expected) > len(cases)
    assert all(first[1] <= second[0] for first, second in pairwise(expected))
    assert not any(re.search("[\0\r\n]", column[start:end]) for start, end in expected)


def test_offsets_count_characters() -> None:
    check(f"İ 😀 \udc80 secret = '«{VALUE}»'")


def test_a_secret_is_found_after_a_long_run_of_near_misses() -> None:
    """A search that read to the end of such a line from each near miss would not finish."""
    for miss in (BEGIN + "\n", "eyJ-", "a://b:", "django-insecure-"):
        check(f"{miss * 10_000}\0secret = '«{VALUE}»'")


def test_importing_compiles_no_pattern() -> None:
    """Each parser process imports the package."""
    program = "import coresample.support.credentials as c; print(c.text_search.compiled.cache_info().currsize)"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout.strip() == "0"
