import pytest

from chatgate.contract.secrets import MASK, find_home_paths, find_secrets

# Put together here, so that no scanner takes this file for a leak.
BODY = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
BEGIN, END = (f"-----{edge} RSA PRIVATE KEY-----" for edge in ("BEGIN", "END"))


def marked(text, spans):
    for span in reversed(list(spans)):
        text = f"{text[: span.start]}«{text[span.start : span.end]}»{text[span.end :]}"
    return text


def unmarked(text):
    return text.replace("«", "").replace("»", "")


SECRETS = [
    *(f"use «{prefix}{BODY}»." for prefix in ("sk-", "sk-ant-api03-", "ghp_", "github_pat_", "xoxb-", "hf_")),
    f"«glpat-{BODY}» «AIza{BODY}» «npm_{BODY}» «sk_live_{BODY}»",
    f"密钥是«sk-{BODY}»。",
    f"line\\n«sk-{BODY}» \x1b[32m«sk-{BODY}»\x1b[0m",
    "id «AKIA" + "IOSFODNN7EXAMPLE»",
    f"«eyJ{BODY}.eyJ{BODY}.{BODY}»",
    f"before\n«{BEGIN}\n{BODY}\n{BODY}\n{END}»\nafter",
    f"«{BEGIN}\n{BODY}{BODY}»\n(cut short)",
    f'{{"private_key": "«{BEGIN}\\n{BODY}\\n{END}\\n»"}}',
    f'PRIVATE_KEY="«{BEGIN}\n{BODY}\n{END}»"',
    "postgres://app:«PASSWORD»@db/x",
    "(https://me:«p@ss»@example.test/a?b=c@d).",
    "redis://:«hunter2»@cache:6379 amqp://app:«ab/cd+e»@mq",
    "smtp://me@example.test:«hunter2»@mail",
    "curl -s -u admin:«hunter2» example.test",
    f'-H "Authorization: Bearer «{BODY}»"',
    "Authorization: Basic «dXNlcjpwYXNz»",
    f"Cookie: «sid={BODY}; theme=dark»",
    "export DB_PASSWORD=«letmein» && run",
    "AWS_SECRET_ACCESS_KEY=«wJalrXUtnFEMI/K7MDENG/bPxRfiCY»",
    "MY_SERVICE_TOKEN=«abcdefgh»",
    f"STRIPE_KEY=«{BODY}»",
    'password = "«correct horse battery»"',
    'password: str = "«hunter2»"',
    '{"apiKey": "«abc123»", "user": "me"}',
    '{\\"client_secret\\": \\"«abc123»\\"}',
    "db:\n  password: «letmein»\n  user: app",
    "The password: «hunter2».",
    "**Password:** «hunter2»",
    f'token = "«{BODY}»"',
    f"https://example.test/?access_token=«{BODY}»&page=2",
    "login --password «hunter2» --verbose",
    "Server=db;Pwd=«hunter2»;",
    "DB_PASSWORD=«my.secret» SMTP_PASS=«ab(c,d» run",
    'password = "«super-secret»"',
    "password: «QWERTYuiopASDFGH»",
    f"https://example.test/file?X-Amz-Signature=«{BODY}»&v=1 https://example.test/?key=«{BODY}».",
    f"SESSION_SECRET=«{BODY * 20}» next",
    f"1\t«{BEGIN}\n2\t{BODY}\n3\t{BODY}»",
    "<password>«hunter2»</password>",
]

ORDINARY = [
    "token = lexer.next()",
    "password: str",
    "def connect(host, password=None):",
    "password = base64.b16encode(data)",
    "const secret = this.#client.secret || other",
    'PASSWORD = "password"',
    'api_key = "OPENAI_API_KEY"',
    "PASSWORD=getpass()",
    "signature = inspect.signature(f)",
    "Use the --password option.",
    "password: SecretStr",
    "def login(user: str, password: str | None = None) -> Token:",
    "connect(password=password, token=self.token, api_key=key)",
    "password = hashed_sha256",
    "password = candidate",
    'api_key = os.environ["API_KEY"]',
    "const apiKey = process.env.API_KEY;",
    'token = "identifier"',
    'if token == "abcdef123456789":',
    'API_KEY=$API_KEY PASSWORD="${PASSWORD}" SECRET=$(cat file) TOKEN=<token>',
    "password: ${{ secrets.PASSWORD }}",
    'API_KEY="your-api-key-here"',
    'password = input("Password: ") + other("x")',
    "max_tokens=4096 input_tokens: 123456",
    'key = "user_2024_settings"',
    "PWD=/srv/app1/releases/20240101",
    "tests pass: 12",
    "credentials: 'include'",
    "task-list-of-many-long-things sk-learn-compatible-estimators",
    "http://localhost:3000/@vite/client ssh://git@example.test:org/repo@v1",
    "postgres://app:${PASSWORD}@db/x",
    f'if pem.startswith("{BEGIN}") and pem.endswith("{END}"):',
    "Bearer authentication is common. Authorization: Bearer $TOKEN",
    "The secret: nobody reads the manual.",
]


@pytest.mark.parametrize("expected", SECRETS)
def test_a_secret_is_found_exactly_and_its_mask_is_not(expected):
    text = unmarked(expected)
    assert marked(text, find_secrets(text)) == expected
    masked = "".join(MASK if i % 2 else part for i, part in enumerate(expected.replace("»", "«").split("«")))
    assert not list(find_secrets(masked))


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_code_is_no_secret(text):
    assert marked(text, find_secrets(text)) == text


@pytest.mark.parametrize(
    "expected",
    [
        "«/home/alice»/x and («/Users/bob.smith»). «/root»/.ssh",
        "cd «/home/alice».",
        r"«C:\Users\John Smith»\app «c:\\users\\bob»\\x «D:/Users/eve»/x",
        "file://«/home/alice»/x file://«/C:/Users/bob»/x «/mnt/c/Users/bob»/x",
        "PATH=/bin:«/home/alice»/bin cc -I«/home/alice»/include",
        "--- a«/home/alice»/x\n-«/home/alice»/y",
        "?dir=«%2Fhome%2Falice»%2Fx",
        "路径«/home/张三»/x",
        "https://example.test/home/about src/home/index.ts ./home/page ~/home/x",
        "GET /users/42 </root> /home/$USER /home/<name> /Users/Shared/x",
    ],
)
def test_home_paths(expected):
    text = unmarked(expected)
    assert marked(text, find_home_paths(text)) == expected
